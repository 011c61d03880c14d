#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "gridpath/basics.hpp"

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

enum class Quality : std::uint8_t { shortest, bounded, fewest_steps, any_angle, none };

constexpr auto names_of(Quality) {
  return std::to_array<std::string_view>(
      {"shortest", "bounded", "fewest_steps", "any_angle", "none"});
}

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// What an algorithm says of its answers, and the checker holds it to.
struct Promise {
  Quality quality = Quality::shortest;
  /// For `bounded` and `any_angle`: a path costs at most this many times the shortest grid path.
  double bound = 1;
  /// It finds a path whenever there is one.
  bool complete = true;
};

}  // namespace gridpath
