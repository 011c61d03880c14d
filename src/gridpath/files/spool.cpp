#include "gridpath/files/spool.hpp"

#include <string>

#include "gridpath/files/file_error.hpp"

namespace gridpath {
namespace {

void require_spool(bool has_worked, const char* action) {
  if (!has_worked) {
    throw system_failure("a temporary file", action);
  }
}

}  // namespace

Spool::Spool() : file_(std::tmpfile(), std::fclose) { require_spool(file_ != nullptr, "write"); }

void Spool::write(std::string_view bytes) {
  require_spool(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size(), "write");
}

void Spool::copy_to(OutputFile& output) {
  require_spool(std::fflush(file_.get()) == 0 && std::fseek(file_.get(), 0, SEEK_SET) == 0,
                "write");
  std::string block(std::size_t{1} << 16, '\0');
  while (std::feof(file_.get()) == 0) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get());
    require_spool(std::ferror(file_.get()) == 0, "read");
    output.write(std::string_view(block).substr(0, size));
  }
}

}  // namespace gridpath
