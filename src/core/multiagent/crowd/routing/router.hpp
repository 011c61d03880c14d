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

  /// These three throw an `Error` if the router cannot serve units of that size, stop when a budget
  /// is spent, or handle terrain costs.
  virtual void add_size(const Grid& map, int size) = 0;
  virtual void require_budgets() const {}
  virtual void require_costs() const {}
  /// True if the router repairs each unit's last search, and so needs `changed` in `start`.
  [[nodiscard]] virtual bool repairs() const { return false; }

  /// Takes over a changed cell of the map. No search may be running.
  virtual void update(const Grid& map, Point cell) = 0;
  virtual void start(const Unit& unit, Query query, std::span<const Point> changed) = 0;
  /// Continues the search, and subtracts its expansions from `budget`.
  [[nodiscard]] virtual Status advance(std::uint64_t& budget) = 0;
  /// Replaces the route by every cell of the path that was found.
  virtual void write(Route& route) = 0;
};

/// This keeps the copy of the map on which a `Router` searches, as one unit sees it. The copy does
/// not change during a search, or a quickly swinging door could keep the search from ever ending.
class RouterMap {
 public:
  /// Throws an `Error` for an unknown planner, or an algorithm that cannot serve.
  RouterMap(const CrowdState& crowd, const CrowdSettings& settings);

  [[nodiscard]] Router& router() { return *router_; }
  void add_size(int size) { router_->add_size(map_, size); }
  /// Gives the map its first terrain cost. The router prepares the map again now, so that no tick
  /// has to. No search may be running.
  void show_first_cost(Point cell, double cost);

  /// Begins a search in which barred cells are walls, and other units too if `sees_units` is true.
  /// The cells under the unit at the start are exempt.
  void start(const Unit& unit, Query query, bool sees_units);
  [[nodiscard]] Status advance(TickBudget& budget);

 private:
  struct View {
    /// This is the map's count of changes when the view was taken.
    std::size_t changes = 0;
    /// These cells, in sorted order, are shown as free though barred, or as walls for holding a
    /// unit.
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
