#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "multiagent/crowd/routing/place_search.hpp"
#include "multiagent/crowd/routing/reach.hpp"
#include "multiagent/crowd/routing/request_queue.hpp"
#include "multiagent/crowd/routing/route_search.hpp"
#include "multiagent/crowd/routing/router_map.hpp"

namespace gridpath::multiagent {

/// This serves the units' requests for routes, one search at a time, in the order of the
/// `RequestQueue`. A search may take many ticks, during which its unit moves on.
class Dispatcher {
 public:
  Dispatcher(CrowdState& crowd, const CrowdSettings& settings)
      : crowd_(&crowd),
        settings_(&settings),
        reach_(crowd),
        places_(crowd, reach_),
        search_(crowd) {}

  /// Adds the map of the next kind of unit. Throws an `Error` if the planner cannot serve it.
  void add_kind(const Grid& map);
  [[nodiscard]] RouterMap& router_map(UnitKind kind) { return router_maps_[kind]; }

  void serve(TickBudget& budget);
  /// Records the move of the unit whose route is being searched. Call it after each tick's moves.
  void note_moves();
  /// Stops the running search, and puts its request back in the queue.
  void abandon();
  [[nodiscard]] Activity activity() const;

  void archive(Archive& archive);

 private:
  /// These searches serve a route request. `place` picks a cell to stop on. The next are tried
  /// until one succeeds: `round_units` treats units as walls, `plain` ignores them, `careful` may
  /// pass closed doors, and `any_side` may end on an occupied cell beside the chased unit. `reach`
  /// tells whether `careful` can succeed, and otherwise how near to its goal the unit can get.
  enum class Stage : std::uint8_t { place, round_units, plain, careful, any_side, reach, done };

  struct ActiveSearch {
    UnitId unit = nobody;
    std::size_t epoch = 0;
    RouteNeed need = RouteNeed::none;
    bool is_urgent = false;
    std::optional<Area> sharers;
    Stage stage = Stage::done;
    Point start;
    /// True if the search starts where a door cuts the unit's route, and keeps the part before.
    bool extends = false;
    bool will_wait = false;
    /// True if the unit's goal was out of reach, and `reach` now finds out whether it still is.
    bool tries_goal = false;
    /// True once `reach` has had its say about the unit's place.
    bool knows_reach = false;

    void archive(Archive& archive) {
      archive(unit, epoch, need, is_urgent, sharers, stage, start, extends, will_wait, tries_goal,
              knows_reach);
    }
  };

  [[nodiscard]] bool uses_router() const {
    return job_.stage == Stage::round_units || job_.stage == Stage::plain;
  }
  [[nodiscard]] bool outranks_job(const Unit& unit) const;
  /// Serves one request, and adds to `background_`. Returns false if it must go on in the next
  /// tick.
  [[nodiscard]] bool run(Unit& unit, std::optional<Area> sharers, TickBudget& budget);
  [[nodiscard]] bool has_background_left() const;
  void renew_old_routes(TickBudget& budget);

  void begin(Unit& unit);
  void try_goal_again(Unit& unit);
  void choose_place(Unit& unit);
  void begin_route(Unit& unit);
  void enter(Stage stage, Unit& unit);
  void start_careful(Unit& unit, Area aim);
  [[nodiscard]] bool has_free_side(const Unit& unit) const;
  [[nodiscard]] bool advance_job(TickBudget& budget);
  [[nodiscard]] Status advance_stage(TickBudget& budget);

  void succeed(Unit& unit);
  void fail(Unit& unit);
  void fail_without_doors(Unit& unit);
  void note_reachable(Unit& unit);
  void note_unreachable(Unit& unit);
  void aim_near_goal(Unit& unit);
  void give_up(Unit& unit);
  [[nodiscard]] bool fit_new_route(const Unit& unit);
  void adopt_new_route(Unit& unit);

  CrowdState* crowd_;
  const CrowdSettings* settings_;
  std::deque<RouterMap> router_maps_;
  Reach reach_;
  PlaceSearch places_;
  RouteSearch search_;
  RequestQueue queue_;
  ActiveSearch job_;
  /// This counts the present tick's expansions for requests that are not urgent.
  std::uint64_t background_ = 0;
  /// This unit was the last to be looked at by `renew_old_routes`.
  UnitId last_renewed_ = 0;
  /// This lists the cells that the unit has passed while its new route is being searched for.
  std::vector<Point> trail_;
  Route new_route_;
};

}  // namespace gridpath::multiagent
