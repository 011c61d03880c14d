#include "draw/relief.hpp"

#include <algorithm>
#include <cmath>

#include "draw/raster.hpp"

namespace gridpath {

std::vector<std::int8_t> shaded_relief(const Elevation& elevation, Area window, int block) {
  const Extent map{elevation.width(), elevation.height()};
  const auto height_at = [&](Point cell) {
    return elevation.heights()[map.index_of(whole(map).nearest_to(cell))];
  };
  std::vector<double> rises;
  double sum = 0;
  for_each_point(
      Extent{blocks_in(window.extent().width, block), blocks_in(window.extent().height, block)},
      [&](Point pixel) {
        const Point middle = window.first + (pixel * block) + Point{block / 2, block / 2};
        const double rise =
            height_at(middle + Point{block, 0}) - height_at(middle - Point{block, 0}) +
            height_at(middle + Point{0, block}) - height_at(middle - Point{0, block});
        sum += std::abs(rises.emplace_back(std::isnan(rise) ? 0 : rise));
      });
  const double per_rise = sum > 0 ? 1.5 * static_cast<double>(rises.size()) / sum : 0;
  std::vector<std::int8_t> levels(rises.size());
  std::ranges::transform(rises, levels.begin(), [per_rise](double rise) {
    return static_cast<std::int8_t>(
        std::lround(std::clamp<double>(rise * per_rise, -relief_steps, relief_steps)));
  });
  return levels;
}

}  // namespace gridpath
