#include "files/spool.hpp"

#include <string>

#include "files/file_error.hpp"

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
  std::string piece(std::size_t{1} << 16, '\0');
  while (std::feof(file_.get()) == 0) {
    const std::size_t size = std::fread(piece.data(), 1, piece.size(), file_.get());
    require_spool(std::ferror(file_.get()) == 0, "read");
    output.write(std::string_view(piece).substr(0, size));
  }
}

}  // namespace gridpath
