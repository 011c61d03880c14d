#pragma once

#include <cerrno>
#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

/// Where in the input a fault lies. Line 0 stands for the whole file.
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

/// Calls `read`, and puts `place`, as it is by then, before any `Error` that has none.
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

/// The error for a system call that has just set `errno`: "FILE: cannot ACTION: reason".
[[nodiscard]] inline FileError system_failure(const std::string& file, std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  return {{file}, concat("cannot ", action, ": ", reason), ErrorKind::system};
}

}  // namespace gridpath
