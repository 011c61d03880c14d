#include "report/units.hpp"

#include <fmt/format.h>

#include <array>
#include <span>
#include <string_view>

namespace gridpath {
namespace {

std::string scaled(double value, std::span<const std::string_view> units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) {
    value /= 1000;
  }
  const int decimals =
      unit == 0 ? 0 : static_cast<int>(value < 99.95) + static_cast<int>(value < 9.995);
  return fmt::format("{:.{}f} {}", value, decimals, units[unit]);
}

}  // namespace

std::string format_time(Nanoseconds time) {
  return scaled(static_cast<double>(time),
                std::to_array<std::string_view>({"ns", "µs", "ms", "s"}));
}

std::string format_bytes(std::size_t bytes) {
  return scaled(static_cast<double>(bytes),
                std::to_array<std::string_view>({"B", "kB", "MB", "GB"}));
}

}  // namespace gridpath
