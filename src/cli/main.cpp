#include <csignal>
#include <cstdlib>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "gridpath/support/output_file.hpp"

namespace {

extern "C" void on_interrupt(int signal) {
  gridpath::OutputFile::discard_unfinished();
  std::_Exit(128 + signal);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gridpath::cli;
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the program quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit becomes an ordinary failed write.
  try {
    return static_cast<int>(parse_and_run(root_command(), {argv, argv + argc}));
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(Exit::failed);
}
