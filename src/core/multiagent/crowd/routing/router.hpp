#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/unit.hpp"

namespace gridpath::multiagent {

/// These are the maps on which a `Router` searches. They change only between searches.
struct RouterGrids {
  /// On this map the units that the search must go round are walls.
  Grid among_units;
  Grid without_units;
};

/// A router finds a path for one unit at a time. All its units are of one kind.
class Router {
 public:
  virtual ~Router() = default;

  /// `add_size` prepares for units `size` cells wide. These three throw an `Error` if the router
  /// cannot, respectively, serve that size, pause when a budget is spent, or use terrain costs.
  virtual void add_size(int /*size*/) {}
  virtual void require_budgets() const {}
  virtual void require_costs() const {}
  /// True if the router reuses each unit's last search, and so `start` needs the changed cells.
  [[nodiscard]] virtual bool repairs() const { return false; }
  /// Returns the graph for a search that many units of this size may share, or null if it is
  /// better to search for each.
  [[nodiscard]] virtual const MoveGraph* graph_to_share(int /*size*/) const { return nullptr; }

  // No search may be running during the next three calls.

  /// Says that there will be so many searches that an index pays.
  virtual void expect_many_searches() {}
  /// Updates the router's own data after `Grid::expect_cost` was called on its grids.
  virtual void expect_cost(double /*cost*/) {}
  /// Updates the router's own data after `cell` has changed among the units, and in the map without
  /// them too if `is_terrain` is true.
  virtual void update(Point /*cell*/, bool /*is_terrain*/) {}

  virtual void start(const Unit& unit, Query query, std::span<const Point> changed) = 0;
  [[nodiscard]] virtual Status advance(std::uint64_t& budget) = 0;
  /// Replaces the route by every cell of the path that was found.
  virtual void write(Route& route) = 0;

  /// Passes the router's state, with that of its search if `is_searching` is true. To read it, the
  /// router must be new, and its grids as they were.
  virtual void archive(Archive& archive, bool is_searching) = 0;
};

/// Returns a router that uses one of the library's algorithms. Throws an `Error` if that is unfit.
[[nodiscard]] std::unique_ptr<Router> make_catalog_router(const RouterGrids& grids,
                                                          std::string_view algorithm, Rules rules,
                                                          Spelling spell);
/// Returns a router that keeps a D* Lite search for each unit, and repairs it.
[[nodiscard]] std::unique_ptr<Router> make_dstar_router(const RouterGrids& grids, Rules rules);
/// Returns a router that runs A* under the prices of the crowd's `RouteFlows`.
[[nodiscard]] std::unique_ptr<Router> make_traffic_router(const CrowdState& crowd);

}  // namespace gridpath::multiagent
