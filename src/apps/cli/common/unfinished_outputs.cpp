#include "cli/common/unfinished_outputs.hpp"

#include <unistd.h>

#include <string_view>

#include "files/output_file.hpp"

namespace gridpath::cli {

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

}  // namespace gridpath::cli
