#include "formats/common/read_options.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath {

void LoadedMap::place(const Frame& given) {
  frame = given;
  rules.aspect = given.aspect;
  rules.latitudes = given.applied_to({}).latitudes;
}

void LoadedMap::reserve(Extent extent) {
  grid.reserve(extent);
  heights.reserve(cells == Cells::heights ? extent.cell_count() : 0);
}

void LoadedMap::add_row(std::span<const double> values) {
  if (cells != Cells::heights) {
    grid.add_row(values);
    return;
  }
  std::vector<double> costs(values.size());
  std::ranges::transform(values, costs.begin(),
                         [](double height) { return std::isnan(height) ? wall : 1; });
  grid.add_row(costs);
  heights.insert(heights.end(), values.begin(), values.end());
}

}  // namespace gridpath
