#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridpath {

/// Where in the input a fault lies. Line 0 stands for the whole file.
struct Place {
  std::string file;
  std::size_t line = 0;
};

/// The one exception for bad input and failed I/O. Its message names the cause and what to do.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(const Place& place, std::string_view message);

  [[nodiscard]] bool has_place() const { return has_place_; }

 private:
  bool has_place_ = false;
};

/// An algorithm cannot hold this map, though it might hold a smaller one.
class TooLarge : public Error {
 public:
  using Error::Error;
};

/// Calls `read`, and puts `place`, as it is by then, before any `Error` that has none.
template <class Read>
auto locating_errors(const Place& place, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.has_place()) {
      throw;
    }
    throw Error(place, error.what());
  }
}

/// The error for a system call that has just set `errno`: "FILE: cannot ACTION: reason".
[[nodiscard]] Error system_failure(const std::string& file, std::string_view action);

}  // namespace gridpath
