#pragma once

#include <cstdint>

#include "multiagent/crowd/routing/stamped_nodes.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/fixed_point_costs.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::multiagent {

struct RouteQuery {
  enum class End : std::uint8_t {
    cell,       ///< The route ends on the first cell of `area`.
    side,       ///< The route ends edge to edge with `area`, and never crosses it.
    free_side,  ///< As `side`, but where no other unit rests or has its place.
  };

  Point start;
  End end = End::cell;
  Area area;
  /// Passing a unit that is resting, stalled or slower costs this many extra steps.
  int unit_penalty = 0;
  /// If this is false, the route passes a closed door only where there is no other way.
  bool will_wait = false;

  void archive(Archive& archive) { archive(start, end, area, unit_penalty, will_wait); }
};

/// This is A* on the map with every door open, with penalties for closed doors and other units. It
/// guesses that a door will stay closed for as long again as it has been closed.
class RouteSearch {
 public:
  explicit RouteSearch(const CrowdState& crowd) : crowd_(&crowd), nodes_(crowd.map.extent()) {}

  void start(const Unit& unit, const RouteQuery& query);
  /// Continues the search. Returns `gave_up` after `most` expansions in this call.
  [[nodiscard]] Status advance(TickBudget& budget, std::uint64_t most = Crowd::no_budget);

  [[nodiscard]] Point end() const { return end_; }
  /// Puts the path that was found in front of a route that begins at `end()`.
  void prepend_to(Route& route) const;

  [[nodiscard]] bool may_end_at(const Unit& unit, Point at) const;

  /// Passes the state of a running search.
  void archive(Archive& archive);

 private:
  [[nodiscard]] CellIndex index_of(Point cell) const { return crowd_->map.extent().index_of(cell); }
  [[nodiscard]] Length estimate(Point from) const;
  [[nodiscard]] Length penalties(const Unit& unit, Point from, Point to) const;
  void expand(const Unit& unit, Point at);

  const CrowdState* crowd_;
  StampedNodes<Length> nodes_;
  HeapQueue open_;
  UnitId unit_ = nobody;
  RouteQuery query_;
  Area ends_;
  std::optional<CostHeuristic> heuristic_;
  Point end_;
};

/// This alters routes to pass round resting or slower units, where a short search finds a cheap
/// detour. Pushing a unit off its goal would cost more than a few extra steps.
class Detours {
 public:
  explicit Detours(CrowdState& crowd) : crowd_(&crowd), search_(crowd) {}

  void review(TickBudget& budget);

 private:
  [[nodiscard]] bool is_worth_avoiding(const Unit& unit, Point cell) const;
  void bend(Unit& unit, TickBudget& budget);

  CrowdState* crowd_;
  RouteSearch search_;
};

}  // namespace gridpath::multiagent
