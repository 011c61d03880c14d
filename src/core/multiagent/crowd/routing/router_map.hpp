#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "multiagent/crowd/routing/router.hpp"
#include "multiagent/crowd/routing/shared_search.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"

namespace gridpath::multiagent {

/// This keeps the copy of the map on which a `Router` searches, as one unit sees it. The copy does
/// not change during a search, or a quickly swinging door could keep the search from ever ending.
/// There is one for each kind of unit.
class RouterMap {
 public:
  /// Throws an `Error` if the settings name an unknown planner or an algorithm unfit for a crowd.
  RouterMap(const CrowdState& crowd, const CrowdSettings& settings, UnitKind kind, const Grid& map);
  RouterMap(const RouterMap&) = delete;
  RouterMap& operator=(const RouterMap&) = delete;
  ~RouterMap() = default;

  [[nodiscard]] Router& router() { return *router_; }
  // These two may have the router redo its preprocessing now, so that no tick has to. No search may
  // be running.
  void expect_cost(double cost);
  void expect_many_searches();

  /// Begins a search for `unit` that treats idle units and closing cells as walls, and all other
  /// units too if `sees_units` is true. The cells under `unit` at the start are exempt.
  void start(const Unit& unit, Query query, bool sees_units);
  /// Works as `start` does, for one of the units in the area `starts` that are all bound for the
  /// same `Unit::aim`. Where that helps, they share a search, and only their last steps differ.
  void start_shared(const Unit& unit, Query query, Area starts);
  [[nodiscard]] Status advance(TickBudget& budget);
  /// Replaces the route by every cell of the path that was found.
  void write(Route& route);

  /// Passes the state, with that of the search if `is_searching` is true.
  void archive(Archive& archive, bool is_searching);

 private:
  struct View {
    /// This is how many changes the crowd's map had undergone when this snapshot was taken.
    std::size_t changes = 0;
    /// These sorted cells differ from the crowd's map for this search: blocked cells under the
    /// searching unit count as free, and cells under other units may count as walls.
    std::vector<CellIndex> flipped;

    void archive(Archive& archive) { archive(changes, flipped); }
  };

  void show(const Unit& unit, Point start, bool sees_units);
  void take_view(const Unit& unit, Point start, bool sees_units);
  void find_differences(const View& earlier);
  [[nodiscard]] Status advance_slice(std::uint64_t& budget);
  [[nodiscard]] bool has_shared_search(const Unit& unit) const;

  const CrowdState* crowd_;
  UnitKind kind_;
  RouterGrids grids_;
  std::unique_ptr<Router> router_;
  View view_;
  View shown_;
  std::vector<View> last_seen_;
  std::vector<CellIndex> scratch_;
  std::vector<Point> differences_;

  std::optional<SharedSearch> shared_;
  int shared_size_ = 0;
  /// The map of `shared_` was the crowd's at this tick.
  Tick shared_at_ = 0;
  /// While `shared_` runs for a unit, this is that unit. The router's own search comes after.
  UnitId sharer_ = nobody;
  Query query_;
  /// These cells, from `shared_`, lead to the start of the router's path.
  std::vector<PackedPoint> prefix_;
};

}  // namespace gridpath::multiagent
