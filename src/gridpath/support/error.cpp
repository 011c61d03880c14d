#include "gridpath/support/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace gridpath {

Error::Error(const Place& place, std::string_view message)
    : std::runtime_error(place.line == 0
                             ? fmt::format("{}: {}", place.file, message)
                             : fmt::format("{}:{}: {}", place.file, place.line, message)),
      has_place_(true) {}

Error system_failure(const std::string& file, std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  return {{file}, fmt::format("cannot {}: {}", action, reason)};
}

}  // namespace gridpath
