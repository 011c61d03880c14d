#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/signals.hpp"
#include "cli/options/parser.hpp"

namespace {

using namespace gridpath::cli;

extern "C" void on_interrupt(int signal) {
  abandon_outputs();
  std::_Exit(128 + signal);
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the program quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit becomes an ordinary failed write.
  try {
    return static_cast<int>(parse_and_run(root_command(), {argv, argv + argc}));
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::system_error& error) {
    // Starting a thread also fails this way if there is no memory for its stack.
    const bool is_refused_thread = error.code() == std::errc::resource_unavailable_try_again;
    print_error(is_refused_thread ? "out of memory or threads" : error.what());
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  abandon_outputs();
  return static_cast<int>(Exit::failed);
}
