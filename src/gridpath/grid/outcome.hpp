#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridpath {

enum class Status : std::uint8_t {
  found,
  no_path,  ///< Proved: there is none.
  start_blocked,
  goal_blocked,
  gave_up,    ///< There may be a path, but the algorithm did not find it.
  searching,  ///< The budget ran out; the search can be advanced again.
};

constexpr auto names_of(Status) {
  return std::to_array<std::string_view>(
      {"found", "no_path", "start_blocked", "goal_blocked", "gave_up", "searching"});
}

enum class Quality : std::uint8_t { shortest, bounded, fewest_steps, none };

constexpr auto names_of(Quality) {
  return std::to_array<std::string_view>({"shortest", "bounded", "fewest_steps", "none"});
}

/// What an algorithm says of its answers, and the checker holds it to.
struct Promise {
  Quality quality = Quality::shortest;
  /// For `Quality::bounded`: a path costs at most this many times the shortest.
  double bound = 1;
  /// It finds a path whenever there is one.
  bool complete = true;
};

}  // namespace gridpath
