#pragma once

#include <vector>

#include "gridpath/search/best_first.hpp"
#include "gridpath/search/heap_queue.hpp"
#include "gridpath/search/node_table.hpp"
#include "gridpath/search/online_index.hpp"

namespace gridpath {

/// A* over jump points. A jump is a sweep followed by a straight scan, and the cell where the one
/// turns into the other is never queued. `Jumps` supplies the geometry:
///
///   - `length(offset)`: the length of a jump, which is also the heuristic;
///   - `bend(from, to)`: where a jump turns from its sweep into its scan;
///   - `first_directions(start)` and `directions(at, arrival)`: where to look from a node;
///   - `reaches(from, directions, goal)`: whether one jump ends at the goal;
///   - `for_each_jump(from, directions, visit)`: calls `visit(to, length, arrival)`.
template <class Jumps>
class JumpSearch final : public Solver {
 public:
  JumpSearch(const OnlineIndex& index, Jumps jumps)
      : Solver(index.graph(), &index.regions()),
        jumps_(jumps),
        nodes_(graph().extent().cell_count()) {}

 private:
  /// An expanded node. An open entry's note is the place of its parent in this list.
  struct Visit {
    PackedPoint at;
    std::uint32_t parent;
  };

  void begin() override {
    const auto [start, goal] = query();
    nodes_.start_query();
    nodes_.reach(graph().extent().index_of(start), 0, north);
    open_.reset({Jumps::length(goal - start), pack(start), 0});
    visits_.clear();
    tally().generated = 1;
  }

  Status search(std::uint64_t budget) override {
    return run_best_first(
        open_, nodes_, graph().extent(), budget, tally(),
        [this](const OpenEntry& entry, CellIndex cell) { return expand(entry, cell); });
  }

  bool expand(const OpenEntry& entry, CellIndex cell) {
    const Point from = entry.at;
    const Point goal = query().goal;
    const auto visit = static_cast<std::uint32_t>(visits_.size());
    visits_.push_back({entry.at, entry.note});
    const DirectionSet directions =
        visit == 0 ? jumps_.first_directions(from) : jumps_.directions(from, nodes_.arrival(cell));
    // A jump to the goal is as long as the estimate, so nothing that is still open can beat it.
    if (jumps_.reaches(from, directions, goal)) {
      return true;
    }
    const Length so_far = nodes_.cost(cell);
    jumps_.for_each_jump(from, directions, [&](Point to, Length jump, Direction arrival) {
      const CellIndex next = graph().extent().index_of(to);
      if (const Length length = so_far + jump; nodes_.improves(next, length)) {
        nodes_.reach(next, length, arrival);
        open_.push({length + Jumps::length(goal - to), pack(to), visit});
        ++tally().generated;
      }
    });
    return false;
  }

  void write_turns(Path& turns) override {
    Point to = query().goal;
    turns.push_back(to);
    for (const Visit* visit = &visits_.back(); to != query().start;
         visit = &visits_[visit->parent]) {
      turns.add_leg_to(Jumps::bend(visit->at, to));
      turns.add_leg_to(visit->at);
      to = visit->at;
    }
    turns.reverse();
  }

  Jumps jumps_;
  NodeTable<Length> nodes_;
  HeapQueue open_;
  std::vector<Visit> visits_;
};

}  // namespace gridpath
