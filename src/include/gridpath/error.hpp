#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gridpath {

/// This says what kind of failure an `Error` reports. Later releases may add kinds at the end.
enum class ErrorKind : std::uint8_t {
  bad_input,    ///< A value, a name or a file is invalid, or calls came in the wrong order.
  outside_map,  ///< A cell lies outside the map.
  unsupported,  ///< The algorithm, or this build, cannot do what was asked.
  too_large,    ///< The algorithm cannot hold this map, though it might hold a smaller one.
  bad_index,    ///< A stored index is damaged, or was made from something else.
  cancelled,    ///< A callback of the caller's asked to stop.
  system,       ///< A file could not be opened, read or written.
  plugin,       ///< A plugin failed, or gave a malformed answer.
};

/// The library throws only this exception, unless it runs out of memory or threads. The message
/// names the cause and what to do.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ErrorKind kind = ErrorKind::bad_input)
      : std::runtime_error(message), kind_(kind) {}

  /// Returns the kind of failure, for a program that must tell failures apart.
  [[nodiscard]] ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace gridpath
