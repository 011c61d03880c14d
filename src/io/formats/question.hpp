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

/// Holds one line of a list of queries, which asks for a path, a field, a matrix or line of sight.
struct Question {
  Ask ask = Ask::path;
  std::vector<Point> from;
  std::vector<Point> to;
  /// `via` and `within` apply only to a path.
  std::optional<std::vector<Point>> via;
  std::optional<int> within;
  /// `max_cost` and `write` apply only to a field.
  double max_cost = wall;
  std::string write = "costs";
};

/// Reads `sx sy gx gy`, or a JSON object. Throws an `Error` if a needed start or goal is missing.
/// With a frame, the line's coordinates and costs are in world units.
[[nodiscard]] Question parse_question(std::string_view line,
                                      const std::optional<Frame>& frame = {});

}  // namespace gridpath
