#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/extent.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/search/length.hpp"
#include "gridpath/world/footing.hpp"
#include "gridpath/world/prices.hpp"
#include "gridpath/world/reserve/distance_table.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/timetable.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/tile_table.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {

/// What one unit asks of a search through space and time.
struct Trip {
  Footing footing;
  /// Without one, the unit seeks any cell on which it can rest.
  DistanceTable* table = nullptr;
  Point start;
  int departure = 0;
};

/// Safe interval path planning (Phillips and Likhachev, 2011): A* in which a node is a cell during
/// one of the gaps between its reservations, so waiting adds no nodes.
class IntervalSearch {
 public:
  IntervalSearch(const Timetable& timetable, Worker& worker, Extent extent)
      : timetable_(&timetable), worker_(&worker), cells_(extent) {}

  /// An itinerary that costs at most `limit`, or one without cells.
  Task<Itinerary> find(Trip trip, Length limit);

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

  /// Returns false if there can be no itinerary.
  bool begin(const Trip& trip);
  [[nodiscard]] CellGaps gaps_of(Point cell, int size, int departure);
  [[nodiscard]] std::optional<std::uint32_t> next_to_expand();
  void relax(const Trip& trip, std::uint32_t parent, Direction direction);
  [[nodiscard]] bool collides(const Trip& trip, Point from, Point heading, int tick) const;
  void push(const Trip& trip, const Node& node);
  [[nodiscard]] Itinerary itinerary_to(std::uint32_t last, int departure) const;

  const Timetable* timetable_;
  Worker* worker_;
  Length limit_ = no_way;
  /// From this tick on, no other unit needs the target.
  int target_clear_ = 0;
  Length cheapest_tick_ = 0;
  std::uint32_t stamp_ = 0;
  TileTable<CellGaps> cells_;
  std::vector<Gap> gaps_;
  std::vector<Node> nodes_;
  std::vector<Entry> open_;
  std::vector<Timetable::Stay> scratch_;
};

}  // namespace gridpath
