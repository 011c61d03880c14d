#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gridpath {

/// Later releases may add kinds at the end.
enum class ErrorKind : std::uint8_t {
  bad_input,    ///< A value, a name or a file that makes no sense, or a call out of turn.
  outside_map,  ///< A cell that the map does not have.
  unsupported,  ///< The algorithm, or this build, cannot do what was asked.
  too_large,    ///< The algorithm cannot hold this map, though it might hold a smaller one.
  bad_index,    ///< A stored index is damaged, or was made from something else.
  cancelled,    ///< The progress function said to stop.
  system,       ///< A file could not be opened, read or written.
  plugin,       ///< A plugin failed, or gave a malformed answer.
};

/// The library's one exception, apart from those of running out of memory or threads. Its message
/// names the cause and what to do.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ErrorKind kind = ErrorKind::bad_input)
      : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace gridpath
