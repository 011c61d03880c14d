#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "gridpath/algorithms.hpp"

namespace gridpath {

constexpr auto names_of(Status) {
  return std::to_array<std::string_view>(
      {"found", "no_path", "start_blocked", "goal_blocked", "partial", "gave_up", "searching"});
}

constexpr bool has_path(Status status) {
  return status == Status::found || status == Status::partial;
}

constexpr bool is_blocked(Status status) {
  return status == Status::start_blocked || status == Status::goal_blocked;
}

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

}  // namespace gridpath
