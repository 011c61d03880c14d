#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "gridpath/generate/random.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/reserve/interval_search.hpp"
#include "gridpath/world/reserve/itinerary.hpp"
#include "gridpath/world/reserve/pibt.hpp"
#include "gridpath/world/reserve/timetable.hpp"
#include "gridpath/world/task.hpp"
#include "gridpath/world/worker.hpp"

namespace gridpath {

/// Moves several units at once, for knots that no order of planning one by one unties, such as a
/// corridor with a passing place. It is LaCAM (Okumura, 2023): a depth-first search over the cells
/// of all, which takes its steps from PIBT. Each time that it comes back to a node it forces the
/// moves of more units, so in the end it tries everything.
class JointSearch {
 public:
  /// The units start together, when all those in the timetable are at rest.
  JointSearch(std::vector<Trip> trips, const Timetable& others, Worker& worker, Random& random);

  /// An itinerary for each trip, or none if that takes more steps.
  Task<std::vector<Itinerary>> find(std::size_t most_steps);

 private:
  struct Node {
    std::vector<Point> cells;
    const Node* parent = nullptr;
    /// For each unit, the ticks since it was last on its target. The longest goes first.
    std::vector<int> ticks_away;
    std::size_t visits = 0;
  };

  [[nodiscard]] bool is_home(std::size_t unit, Point cell) const;
  Node* node_for(std::vector<Point> cells, const Node* parent);
  /// Fills `wishes_` with the cells that a unit can be on next, in a fixed order.
  Task<bool> list_wishes(std::size_t unit, Point at);
  void rank_wishes(std::size_t unit, Point at);
  [[nodiscard]] std::optional<std::vector<Point>> forced_moves(
      std::size_t visit, std::span<const std::size_t> order) const;
  [[nodiscard]] std::vector<Itinerary> itineraries_to(const Node* last) const;

  std::vector<Trip> trips_;
  const Timetable* others_;
  Worker* worker_;
  Random* random_;
  Pibt pibt_;
  Pibt::Wishes wishes_;
  /// By the bytes of their cells.
  std::unordered_map<std::string, Node> nodes_;
};

}  // namespace gridpath
