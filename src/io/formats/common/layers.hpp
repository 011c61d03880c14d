#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grid/grid.hpp"

// The readers of Tiled and LDtk maps share these helpers.

namespace gridpath {

/// Combines a map's layers into one grid. A cell gets the highest cost that any layer gives it.
class LayerStack {
 public:
  /// Starts a map without layers. A cell to which no layer gives a cost will have `bare_cost`.
  LayerStack(Extent extent, double bare_cost);

  [[nodiscard]] Extent extent() const { return extent_; }
  void lay(Point cell, double cost);
  [[nodiscard]] bool is_wall(Point cell) const;
  [[nodiscard]] Grid finish() &&;

 private:
  /// Extends the grid to `height` rows. Growing on demand keeps memory in step with the data read.
  void grow_to(int height);

  Extent extent_;
  std::vector<double> bare_row_;
  Grid grid_;
  std::vector<bool> is_laid_;
};

/// Returns the index of `wanted` in `names`, or of the only name if `wanted` is unset. Otherwise
/// throws an `Error` that lists the names, calls each a `noun`, and suggests the flag `option`.
[[nodiscard]] std::size_t pick_by_name(std::span<const std::string> names,
                                       const std::optional<std::string>& wanted,
                                       std::string_view noun, std::string_view option);

/// True if the name of a property or a value, such as `walkable`, says that it marks free cells.
[[nodiscard]] bool names_free_cells(std::string_view name);

/// Returns the first 30 names in quotes, with commas between them, and a count of the rest.
[[nodiscard]] std::string quoted_list(std::span<const std::string> names);

}  // namespace gridpath
