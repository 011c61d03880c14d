#pragma once

#include <cstddef>
#include <vector>

#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/repair/router.hpp"
#include "gridpath/world/situation.hpp"

namespace gridpath {

/// Starts a router's searches on the map as one unit sees it, with other units as walls.
class Lookout {
 public:
  Lookout(const Situation& situation, Router& router)
      : situation_(&situation),
        router_(&router),
        map_(situation.terrain.grid()),
        last_seen_(situation.units.size()) {}

  /// Barred cells are walls, and so are `taken` ones, but none of those under the start.
  void start(std::size_t unit, Query query, std::vector<CellIndex> taken);

 private:
  struct View {
    /// Of the terrain.
    std::size_t changes = 0;
    /// Sorted.
    std::vector<CellIndex> walled;
  };

  [[nodiscard]] std::vector<Point> differences(const View& earlier, const View& now) const;

  const Situation* situation_;
  Router* router_;
  Grid map_;
  View shown_;
  std::vector<View> last_seen_;
};

}  // namespace gridpath
