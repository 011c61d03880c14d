#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grid/grid.hpp"

// What the maps of level editors share.

namespace gridpath {

/// Layers, one over another. The dearest cost that any gives a cell wins.
class LayerStack {
 public:
  /// `bare_cost` is for a cell of which no layer says anything.
  LayerStack(Extent extent, double bare_cost);

  [[nodiscard]] Extent extent() const { return extent_; }
  void lay(Point cell, double cost);
  [[nodiscard]] bool is_wall(Point cell) const;
  [[nodiscard]] Grid finish() &&;

 private:
  /// Rows are added as they are reached, so that memory follows the data.
  void grow_to(int height);

  Extent extent_;
  std::vector<double> bare_row_;
  Grid grid_;
  std::vector<bool> is_laid_;
};

/// The place of the one `noun`, such as "level", that has the `wanted` name, or without a wish, of
/// the only one. Throws an `Error` that lists the names, and in it `option` picks one.
[[nodiscard]] std::size_t pick_by_name(std::span<const std::string> names,
                                       const std::optional<std::string>& wanted,
                                       std::string_view noun, std::string_view option);

/// Whether the name of a property or a value, such as `walkable`, says that it marks free cells.
[[nodiscard]] bool names_the_floor(std::string_view name);

/// Each in quotes, and no more than a line or two of them.
[[nodiscard]] std::string quoted_list(std::span<const std::string> names);

}  // namespace gridpath
