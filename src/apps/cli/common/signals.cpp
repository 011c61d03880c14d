#include "cli/common/signals.hpp"

#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>

#include "bench/timed_query.hpp"
#include "cli/common/command.hpp"
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {
namespace {

/// Two interrupts within this time count as one, because wrappers such as `timeout` send a signal
/// both to the process and to its group.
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

/// These messages are formatted in advance, since a signal handler cannot format text. Both are
/// empty while no plugin is watched.
std::string crash_message;
std::string timeout_message;

extern "C" void end_watched_query(int signal) {
  const std::string& message = signal == SIGALRM ? timeout_message : crash_message;
  if (!message.empty()) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    abandon_outputs();
    std::_Exit(static_cast<int>(Exit::no));
  }
  if (signal != 0) {
    std::raise(signal);  // No plugin was running, so the signal takes its usual course.
  }
}

bool catch_crashes() {
  static std::array<char, 1 << 16> spare_stack;  // The normal stack may have overflowed.
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = end_watched_query;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGALRM}) {
    sigaction(signal, &action, nullptr);
  }
  return std::atexit([] { end_watched_query(0); }) == 0;
}

void set_alarm(Nanoseconds delay) {
  const itimerval timer{.it_value = {delay / 1'000'000'000, delay % 1'000'000'000 / 1000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

void abandon_outputs() {
  OutputFile::discard_unfinished();
  const char* const backup = OutputFile::backup_name();
  if (backup == nullptr) {
    return;
  }
  for (const std::string_view text :
       {"gridpath: warning: the output is unfinished; the file that it replaced is kept as ",
        backup, "\n"}) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
  }
}

InterruptWatch::InterruptWatch() { usual_handler = std::signal(SIGINT, note_interrupt); }

InterruptWatch::~InterruptWatch() {
  if (!was_interrupted()) {
    std::signal(SIGINT, usual_handler);
  }
}

bool InterruptWatch::was_interrupted() { return interrupted_at != 0; }

PluginWatch::PluginWatch(std::string_view plugin, Query query, Nanoseconds timeout) {
  [[maybe_unused]] static const bool is_set_up = catch_crashes();
  const std::string opening = fmt::format("gridpath: wrong: {}: from {} to {}", printable(plugin),
                                          to_string(query.start), to_string(query.goal));
  crash_message = opening + ": the plugin crashed or exited\n";
  timeout_message = fmt::format("{}: {}\n", opening, describe_timeout(timeout));
  set_alarm(timeout == no_timeout ? 0 : timeout);
}

PluginWatch::~PluginWatch() {
  set_alarm(0);
  crash_message.clear();
  timeout_message.clear();
}

}  // namespace gridpath::cli
