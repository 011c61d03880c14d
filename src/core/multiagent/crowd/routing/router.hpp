#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"
#include "multiagent/crowd/state/unit.hpp"

namespace gridpath::multiagent {

/// A router finds a shortest path for one unit at a time, on a map that has only walls and costs.
class Router {
 public:
  virtual ~Router() = default;

  /// `add_size` prepares for units `size` cells wide. These three throw an `Error` if the router
  /// cannot, respectively, serve that size, pause when a budget is spent, or use terrain costs.
  virtual void add_size(const Grid& map, int size) = 0;
  virtual void require_budgets() const {}
  virtual void require_costs() const {}
  /// True if the router reuses each unit's last search, and so `start` needs the changed cells.
  [[nodiscard]] virtual bool repairs() const { return false; }

  /// Updates the router's own data after `cell` has changed in `map`. `cost_without_units` is what
  /// the cell would cost if no unit stood on it. No search may be running.
  virtual void update(const Grid& map, Point cell, double cost_without_units) = 0;
  virtual void start(const Unit& unit, Query query, std::span<const Point> changed) = 0;
  [[nodiscard]] virtual Status advance(std::uint64_t& budget) = 0;
  /// Replaces the route by every cell of the path that was found.
  virtual void write(Route& route) = 0;
};

/// This keeps the copy of the map on which a `Router` searches, as one unit sees it. The copy does
/// not change during a search, or a quickly swinging door could keep the search from ever ending.
class RouterMap {
 public:
  /// Throws an `Error` if the settings name an unknown planner or an algorithm unfit for a crowd.
  RouterMap(const CrowdState& crowd, const CrowdSettings& settings);

  [[nodiscard]] Router& router() { return *router_; }
  void add_size(int size) { router_->add_size(map_, size); }
  /// Sets a cell's cost on a map that had no terrain costs so far. The router redoes its
  /// preprocessing now, so that no tick has to. No search may be running.
  void show_first_cost(Point cell, double cost);

  /// Begins a search for `unit` that treats idle units and closing cells as walls, and all other
  /// units too if `sees_units` is true. The cells under `unit` at the start are exempt.
  void start(const Unit& unit, Query query, bool sees_units);
  [[nodiscard]] Status advance(TickBudget& budget);

 private:
  struct View {
    /// This is how many changes the crowd's map had undergone when this snapshot was taken.
    std::size_t changes = 0;
    /// These sorted cells differ from the crowd's map for this search: blocked cells under the
    /// searching unit count as free, and cells under other units may count as walls.
    std::vector<CellIndex> flipped;
  };

  void take_view(const Unit& unit, Point start, bool sees_units);
  void find_differences(const View& earlier);

  const CrowdState* crowd_;
  Grid map_;
  std::unique_ptr<Router> router_;
  View view_;
  View shown_;
  std::vector<View> last_seen_;
  std::vector<CellIndex> scratch_;
  std::vector<Point> differences_;
};

}  // namespace gridpath::multiagent
