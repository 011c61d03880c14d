#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/basics.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

enum class Ask : std::uint8_t { path, field, matrix, sight };

constexpr auto names_of(Ask) {
  return std::to_array<std::string_view>({"path", "field", "matrix", "sight"});
}

/// A line of a list of queries.
struct Question {
  Ask ask = Ask::path;
  std::vector<Point> from;
  std::vector<Point> to;
  /// These two are for a path.
  std::optional<std::vector<Point>> via;
  std::optional<int> within;
  /// These two are for a field.
  double max_cost = wall;
  std::string write = "costs";
};

/// Reads `sx sy gx gy`, or a JSON object. Throws an `Error` unless it has the ends that it needs.
/// With a frame, its places and costs are the world's.
[[nodiscard]] Question parse_question(std::string_view line,
                                      const std::optional<Frame>& frame = {});

}  // namespace gridpath
