#include "gridpath/engine/own_map.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gridpath {
namespace {

bool reads_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

}  // namespace

const PreparedMap& OwnMap::follow(const PreparedMap& shared, std::vector<Point> barred,
                                  bool is_partial) {
  std::ranges::sort(barred, reads_before);
  std::vector<Point> rebarred;
  std::ranges::set_symmetric_difference(barred, barred_, std::back_inserter(rebarred),
                                        reads_before);
  barred_ = std::move(barred);
  const bool still_serves =
      map_ && (!is_partial || map_->choice().runs_with(Feature::partial, map_->grid()));
  if (still_serves && shared.choice().has(Feature::update)) {
    change(shared, rebarred);
  } else if (!still_serves || !rebarred.empty()) {
    copy(shared, is_partial);
  }
  return *map_;
}

void OwnMap::copy(const PreparedMap& shared, bool is_partial) {
  map_.reset();
  Grid grid = shared.grid();
  grid.own_cells();
  for (const Point cell : barred_) {
    grid.set_cost(cell, wall);
  }
  Choice choice = shared.choice();
  choice.require_if(is_partial, Feature::partial, "partial paths");
  map_ = std::make_unique<PreparedMap>(std::move(grid), std::move(choice), shared.options());
  changes_seen_ = shared.changes();
}

void OwnMap::change(const PreparedMap& shared, std::span<const Point> rebarred) {
  std::vector<Area> areas = shared.changes_since(changes_seen_);
  for (const Point cell : rebarred) {
    areas.push_back(square_at(cell, 1));
  }
  // If preparing again is cancelled, no copy is left that lacks these changes.
  std::unique_ptr<PreparedMap> map = std::move(map_);
  map->set_costs(areas, [&](std::size_t, Point cell) {
    return std::ranges::binary_search(barred_, cell, reads_before) ? wall
                                                                   : shared.grid().cost(cell);
  });
  map_ = std::move(map);
  changes_seen_ = shared.changes();
}

}  // namespace gridpath
