#include "cli/common/interrupt_watch.hpp"

#include <atomic>
#include <csignal>

#include "support/clock.hpp"

namespace gridpath::cli {
namespace {

/// Wrappers such as `timeout` send one signal twice: to the process and to its group.
constexpr Nanoseconds longest_echo = 100'000'000;

std::atomic<Nanoseconds> interrupted_at = 0;
std::atomic<void (*)(int)> usual_handler = SIG_DFL;

extern "C" void note_interrupt(int signal) {
  const Nanoseconds now = steady_now();
  Nanoseconds first = 0;
  if (!interrupted_at.compare_exchange_strong(first, now) && now > first + longest_echo) {
    std::signal(signal, usual_handler);
    std::raise(signal);
  }
}

}  // namespace

InterruptWatch::InterruptWatch() { usual_handler = std::signal(SIGINT, note_interrupt); }

InterruptWatch::~InterruptWatch() {
  if (!was_interrupted()) {
    std::signal(SIGINT, usual_handler);
  }
}

bool InterruptWatch::was_interrupted() { return interrupted_at != 0; }

}  // namespace gridpath::cli
