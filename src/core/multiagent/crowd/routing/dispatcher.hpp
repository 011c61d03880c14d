#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "multiagent/crowd/routing/route_search.hpp"
#include "multiagent/crowd/routing/router.hpp"

namespace gridpath::multiagent {

/// This serves the units' requests for routes, one search at a time: urgent ones first, by
/// priority. A search may take many ticks, during which its unit moves on.
class Dispatcher {
 public:
  Dispatcher(CrowdState& crowd, const CrowdSettings& settings)
      : crowd_(&crowd), router_map_(crowd, settings), search_(crowd) {}

  [[nodiscard]] RouterMap& router_map() { return router_map_; }

  void serve(TickBudget& budget);
  /// Records the move of the unit whose route is being searched. Call it after each tick's moves.
  void note_moves();
  /// Stops the running search, and puts its request back in the queue.
  void abandon();
  [[nodiscard]] Activity activity() const;

 private:
  /// These searches serve a route request. `place` picks a cell to stop on. The rest are tried
  /// until one succeeds: `round_units` treats units as walls, `plain` ignores them, `careful` may
  /// pass closed doors, and `any_side` may end on an occupied cell beside the chased unit.
  enum class Stage : std::uint8_t { place, round_units, plain, careful, any_side, done };

  struct ActiveSearch {
    UnitId unit = nobody;
    std::size_t epoch = 0;
    RouteNeed need = RouteNeed::none;
    bool is_urgent = false;
    Stage stage = Stage::done;
    Point start;
    /// True if the search starts where a door cuts the unit's route, and keeps the part before.
    bool extends = false;
    bool will_wait = false;
    /// True if the cell first chosen for the unit to stop on was unreachable, so another is sought.
    bool picks_again = false;
  };

  void sort_requests();
  [[nodiscard]] bool outranks_job(const Unit& unit) const;
  void begin(Unit& unit);
  [[nodiscard]] bool advance_job(TickBudget& budget);
  void begin_route(Unit& unit);
  void enter(Stage stage, Unit& unit);
  void succeed(Unit& unit);
  void fail(Unit& unit);
  [[nodiscard]] bool has_free_side(const Unit& unit) const;
  [[nodiscard]] bool fit_new_route(const Unit& unit);
  void adopt_new_route(Unit& unit);

  CrowdState* crowd_;
  RouterMap router_map_;
  RouteSearch search_;
  std::vector<UnitId> queue_;
  ActiveSearch job_;
  /// This lists the cells that the unit has passed while its new route is being searched for.
  std::vector<Point> trail_;
  Route new_route_;
};

}  // namespace gridpath::multiagent
