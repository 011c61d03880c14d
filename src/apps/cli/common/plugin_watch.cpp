#include "cli/common/plugin_watch.hpp"

#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

#include "bench/timed_query.hpp"
#include "cli/common/command.hpp"
#include "cli/common/unfinished_outputs.hpp"
#include "files/text.hpp"

namespace gridpath::cli {
namespace {

/// Made beforehand, since a signal handler cannot format. Both are empty while nothing is watched.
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
    std::raise(signal);  // It was not the plugin's doing.
  }
}

bool catch_crashes() {
  static std::array<char, 1 << 16> spare_stack;  // The usual one may have overflowed.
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
