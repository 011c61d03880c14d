#include "grid/elevation.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr double max_height = 1e9;

/// Throws an `Error` for a bad size or height, and otherwise returns the heights' hash.
std::uint64_t checked_hash(std::span<const double> heights, Extent extent) {
  require_cells(extent, heights.size());
  std::uint64_t hash = extent.width;
  for (std::size_t cell = 0; cell < heights.size(); ++cell) {
    const double height = heights[cell];
    if (std::abs(height) > max_height) {
      throw Error(concat("the height of ", to_string(extent.point_at(static_cast<CellIndex>(cell))),
                         " is ", height, ", and heights lie between ", -max_height, " and ",
                         max_height));
    }
    // Adding 0 turns -0 into 0, and every NaN counts as one number.
    hash = (std::rotl(hash, 29) ^
            std::bit_cast<std::uint64_t>(std::isnan(height) ? wall : height + 0)) *
           0x9e3779b97f4a7c15;
  }
  return ((hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15 >> 11) | 1;
}

}  // namespace

Elevation::Elevation(std::vector<double> heights, int width, int height)
    : heights_(std::make_shared<const std::vector<double>>(std::move(heights))),
      width_(width),
      height_(height),
      hash_(checked_hash(*heights_, {width, height})) {}

void require_same_shape(const Elevation& elevation, Extent map) {
  if (Extent{elevation.width(), elevation.height()} != map) {
    throw Error(concat("the heights are for ", elevation.width(), "x", elevation.height(),
                       " cells, and the map has ", map.width, "x", map.height));
  }
}

bool lacks_height(Rules rules, Point cell) {
  const Elevation* const elevation = rules.elevation;
  return elevation != nullptr &&
         std::isnan(
             elevation->heights()[Extent{elevation->width(), elevation->height()}.index_of(cell)]);
}

void require_height_if_free(Rules rules, Point cell, double cost) {
  if (cost != wall && lacks_height(rules, cell)) {
    throw Error(concat(to_string(cell), " has no height, so it stays a wall"));
  }
}

std::optional<Elevation> cut_out(const Elevation* elevation, Area area) {
  if (elevation == nullptr) {
    return std::nullopt;
  }
  const Extent map{elevation->width(), elevation->height()};
  std::vector<double> heights;
  for_each_point(area,
                 [&](Point cell) { heights.push_back(elevation->heights()[map.index_of(cell)]); });
  return Elevation(std::move(heights), area.extent().width, area.extent().height);
}

void wall_missing_heights(Grid& grid, Rules rules) {
  if (rules.elevation == nullptr) {
    return;
  }
  require_same_shape(*rules.elevation, grid.extent());
  for_each_point(grid.extent(), [&](Point cell) {
    if (lacks_height(rules, cell) && grid.is_free(cell)) {
      grid.set_cost(cell, wall);
    }
  });
}

}  // namespace gridpath
