#pragma once

#include <cstdint>

#include "multiagent/crowd/allowance.hpp"
#include "multiagent/crowd/prices.hpp"
#include "multiagent/crowd/situation.hpp"
#include "search/heap_queue.hpp"
#include "support/page_array.hpp"

namespace gridpath::world {

/// What a unit asks of a search that knows of doors and other units.
struct RouteWish {
  enum class End : std::uint8_t {
    cell,             ///< On the first cell of `area`.
    side,             ///< Edge to edge with `area`, which it may not cross.
    free_side,        ///< The same, where no other unit rests or has its place.
    reachable_place,  ///< As the next, among the cells that the last search reached.
    place,            ///< On the nearest cell, whatever the costs, that is no other unit's place.
  };

  Point start;
  End end = End::cell;
  Area area;
  /// In steps, for passing a unit that is at rest, stalled or slower.
  int unit_toll = 0;
  /// Otherwise a closed door is taken only where there is no other way.
  bool will_wait = false;

  [[nodiscard]] bool seeks_place() const { return end >= End::reachable_place; }
};

/// A* over every cell that has ever been open. A closed door costs as many waits as it has been
/// closed, for want of a better guess.
class RouteSearch {
 public:
  explicit RouteSearch(const Situation& situation)
      : situation_(&situation), nodes_(situation.ground.extent().cell_count()) {}

  void start(const Unit& unit, const RouteWish& wish);
  /// `gave_up` after `most` expansions in this call.
  [[nodiscard]] Status advance(Allowance& allowance, std::uint64_t most = Crowd::no_budget);

  [[nodiscard]] Point end() const { return end_; }
  /// Puts the cells that were found before a route that begins at `end()`.
  void prepend_to(Route& route) const;

  [[nodiscard]] bool may_end_at(const Unit& unit, Point at) const;

 private:
  struct Node {
    Length price;
    std::uint32_t stamp;
    Direction arrival;
    bool is_closed;
    /// By the search before.
    bool was_reached;
  };

  [[nodiscard]] std::size_t index_of(Point cell) const {
    return situation_->ground.extent().index_of(cell);
  }
  [[nodiscard]] Length estimate(const Unit& unit, Point from) const;
  [[nodiscard]] Length tolls(const Unit& unit, Point from, Direction direction) const;
  void expand(const Unit& unit, Point at);

  const Situation* situation_;
  PageArray<Node> nodes_;
  HeapQueue open_;
  std::uint32_t stamp_ = 0;
  UnitId unit_ = nobody;
  RouteWish wish_;
  /// Holds every cell at which the route may end.
  Area ends_;
  std::optional<Estimator<Length>> estimator_;
  Point end_;
};

}  // namespace gridpath::world
