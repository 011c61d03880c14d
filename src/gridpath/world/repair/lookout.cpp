#include "gridpath/world/repair/lookout.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "gridpath/grid/area.hpp"
#include "gridpath/world/terrain.hpp"

namespace gridpath {

void Lookout::start(std::size_t unit, Query query, std::vector<CellIndex> taken) {
  const Terrain& terrain = situation_->terrain;
  const Extent extent = map_.extent();
  const Area own = square_at(query.start, situation_->units[unit].size);
  taken.insert(taken.end(), terrain.barred_cells().begin(), terrain.barred_cells().end());
  std::erase_if(taken, [&](CellIndex cell) { return own.contains(extent.point_at(cell)); });
  std::ranges::sort(taken);
  taken.erase(std::ranges::unique(taken).begin(), taken.end());

  const View view{terrain.changes().count(), std::move(taken)};
  for (const Point cell : differences(shown_, view)) {
    const bool is_walled = std::ranges::binary_search(view.walled, extent.index_of(cell));
    map_.set_cost(cell, is_walled ? wall : terrain.grid().cost(cell));
    router_->update(map_, cell);
  }
  router_->start(unit, query, differences(last_seen_[unit], view));
  shown_ = last_seen_[unit] = view;
}

std::vector<Point> Lookout::differences(const View& earlier, const View& now) const {
  std::vector<CellIndex> numbers;
  std::ranges::set_symmetric_difference(earlier.walled, now.walled, std::back_inserter(numbers));
  std::vector<Point> cells(numbers.size());
  std::ranges::transform(numbers, cells.begin(),
                         [&](CellIndex cell) { return map_.extent().point_at(cell); });
  std::ranges::copy(situation_->terrain.changes().cells_since(earlier.changes),
                    std::back_inserter(cells));
  return cells;
}

}  // namespace gridpath
