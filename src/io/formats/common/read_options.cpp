#include "formats/common/read_options.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath {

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
