#pragma once

#include <cerrno>
#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

/// Names a file and a line in it, for error messages. Line 0 stands for the whole file.
struct Place {
  std::string file;
  std::size_t line = 0;
};

class FileError : public Error {
 public:
  FileError(const Place& place, std::string_view message, ErrorKind kind = ErrorKind::bad_input)
      : Error(concat(place.file, place.line == 0 ? "" : concat(":", place.line), ": ", message),
              kind) {}
};

/// Returns `read()`. An `Error` that names no file is thrown again as a `FileError` at `place`,
/// which `read` may advance as it goes.
template <class Read>
auto locating_errors(const Place& place, Read read) {
  try {
    return read();
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw FileError(place, error.what(), error.kind());
  }
}

/// Returns the error "FILE: cannot ACTION: reason" for a system call that has just set `errno`.
[[nodiscard]] inline FileError system_failure(const std::string& file, std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  return {{file}, concat("cannot ", action, ": ", reason), ErrorKind::system};
}

}  // namespace gridpath
