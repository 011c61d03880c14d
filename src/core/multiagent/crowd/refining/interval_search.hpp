#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "grid/direction.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "multiagent/crowd/footing.hpp"
#include "multiagent/crowd/prices.hpp"
#include "multiagent/crowd/refining/distance_table.hpp"
#include "multiagent/crowd/refining/timetable.hpp"
#include "multiagent/crowd/tile_table.hpp"
#include "multiagent/mapf/effort.hpp"
#include "search/length.hpp"
#include "support/binary_heap.hpp"

namespace gridpath::world {

/// What one unit asks of a search through space and time.
struct Trip {
  Footing footing;
  DistanceTable* table = nullptr;
  Point start;
};

/// Safe interval path planning (Phillips and Likhachev, 2011): A* in which a node is a cell during
/// one of the gaps between its reservations, so waiting adds no nodes.
class IntervalSearch {
 public:
  IntervalSearch(const Timetable& timetable, crowds::Effort& effort, Extent extent)
      : timetable_(&timetable), effort_(&effort), cells_(extent) {}

  /// A cell for each tick, for at most `limit`; or none.
  [[nodiscard]] std::vector<Point> find(const Trip& trip, Length limit);

 private:
  /// Where steps differ in price, a dearer way into a gap may be worth keeping for being earlier.
  static constexpr int most_expansions = 3;

  struct Gap {
    int first;
    int last;
    /// Of the arrivals so far, the one that is cheapest by the time that all have arrived.
    int arrival = Timetable::for_ever;
    Length price = no_way;
    int earliest_expanded = Timetable::for_ever;
    int expansions = 0;
  };

  /// A cell's part of `gaps_`, if the stamp is this search's.
  struct CellGaps {
    std::uint32_t stamp = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  struct Node {
    Point at;
    int tick;
    std::uint32_t gap;
    std::uint32_t parent;
    Length price;
  };

  struct Entry {
    Length total;
    Length rest;
    std::uint32_t node;

    bool operator<(const Entry& other) const {
      return std::tie(total, rest) > std::tie(other.total, other.rest);
    }
  };

  /// Returns false if there can be no walk.
  bool begin(const Trip& trip);
  [[nodiscard]] CellGaps gaps_of(Point cell, int size);
  [[nodiscard]] std::optional<std::uint32_t> next_to_expand();
  void relax(const Trip& trip, std::uint32_t parent, Direction direction);
  [[nodiscard]] bool collides(const Trip& trip, Point from, Point heading, int tick) const;
  void push(const Trip& trip, const Node& node);
  [[nodiscard]] std::vector<Point> walk_to(std::uint32_t last) const;

  const Timetable* timetable_;
  crowds::Effort* effort_;
  Length limit_ = no_way;
  /// From this tick on, no other unit needs the target.
  int target_clear_ = 0;
  Length cheapest_tick_ = 0;
  std::uint32_t stamp_ = 0;
  TileTable<CellGaps> cells_;
  std::vector<Gap> gaps_;
  std::vector<Node> nodes_;
  BinaryHeap<Entry> open_;
  std::vector<Timetable::Stay> scratch_;
};

}  // namespace gridpath::world
