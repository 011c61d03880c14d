#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <string_view>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "gridpath/support/output_file.hpp"

namespace {

using namespace gridpath::cli;

extern "C" void on_interrupt(int signal) {
  gridpath::OutputFile::discard_unfinished();
  std::_Exit(128 + signal);
}

/// A thread needs memory for its stack. oneTBB has no type for the failure to start one.
bool is_refused_thread(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  return (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) ||
         std::string_view(error.what()).starts_with("pthread_create");
}

void print_failure(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(is_refused_thread(error) ? "out of memory or threads" : error.what());
  }
}

/// The threads of the pool start each other, where nothing can catch a failure.
[[noreturn]] void on_terminate() {
  if (!std::current_exception()) {
    std::abort();
  }
  static std::mutex one_message;
  one_message.lock();
  gridpath::OutputFile::discard_unfinished();
  print_failure(std::current_exception());
  std::_Exit(static_cast<int>(Exit::failed));
}

}  // namespace

int main(int argc, char** argv) {
  std::set_terminate(on_terminate);
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the program quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit becomes an ordinary failed write.
  try {
    return static_cast<int>(parse_and_run(root_command(), {argv, argv + argc}));
  } catch (const std::exception&) {
    print_failure(std::current_exception());
  }
  return static_cast<int>(Exit::failed);
}
