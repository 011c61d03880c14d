// The build runs this program as: gridpath_write_manual MAN-PAGE BASH-COMPLETION

#include <exception>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/manual.hpp"
#include "files/output_file.hpp"

int main(int argc, char** argv) {
  using namespace gridpath::cli;
  try {
    const Words words(argv, argv + argc);
    gridpath::write_file(words.at(1), man_page(root_command()));
    gridpath::write_file(words.at(2), bash_completion(root_command()));
  } catch (const std::exception& error) {
    print_error(error.what());
    return 2;
  }
}
