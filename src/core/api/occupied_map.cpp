#include "api/occupied_map.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gridpath {
namespace {

bool reads_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

}  // namespace

bool OccupiedMap::has_other_walls(std::vector<Point> barred) const {
  std::ranges::sort(barred, reads_before);
  return map_ && barred != barred_;
}

const PreparedMap& OccupiedMap::follow(const PreparedMap& shared, std::vector<Point> barred) {
  std::ranges::sort(barred, reads_before);
  std::vector<Point> rebarred;
  std::ranges::set_symmetric_difference(barred, barred_, std::back_inserter(rebarred),
                                        reads_before);
  barred_ = std::move(barred);
  if (map_ && map_->choice().has(Feature::update)) {
    change(shared, rebarred);
  } else if (!map_ || !rebarred.empty()) {
    copy(shared);
  }
  return *map_;
}

void OccupiedMap::copy(const PreparedMap& shared) {
  map_.reset();
  Grid grid = shared.grid();
  grid.own_cells();
  for (const Point cell : barred_) {
    grid.set_cost(cell, wall);
  }
  const AlgorithmChoice& usual = shared.choice();
  AlgorithmChoice choice =
      algorithm_.empty() ? usual : AlgorithmChoice(algorithm_, usual.rules(), usual.spelling());
  map_ = std::make_unique<PreparedMap>(std::move(grid), std::move(choice), shared.options());
  changes_seen_ = shared.changes();
}

void OccupiedMap::change(const PreparedMap& shared, std::span<const Point> rebarred) {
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
