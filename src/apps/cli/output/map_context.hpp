#pragma once

#include <optional>
#include <string>

#include "cli/output/coordinates.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath::cli {

/// This holds what a result reports about the map and the rules that it was computed for.
struct MapContext {
  std::string map;
  Extent extent;
  Rules rules;
  /// For a map of numbers, this says how they were read: as 0 for free and 1 for wall, or as costs.
  std::optional<Cells> cells;
  Coordinates coordinates;

  [[nodiscard]] std::string describe_map() const {
    return cells ? map + ", where " + describe(*cells) : map;
  }
};

}  // namespace gridpath::cli
