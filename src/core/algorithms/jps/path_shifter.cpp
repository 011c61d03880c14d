#include "algorithms/jps/path_shifter.hpp"

namespace gridpath {
namespace {

/// Moves parts of a path sideways. Step number `i` leads from cell `i` to the next.
class PathShifter {
 public:
  PathShifter(std::span<PackedPoint> cells, Extent extent, const OddSteps& steps)
      : cells_(cells), extent_(extent), steps_(&steps) {}

  bool avoid_dear_steps() {
    for (std::size_t place = 1; place < cells_.size(); ++place) {
      if (steps_->is_uniform(cells_[place]) || is_usual(cells_[place - 1], cells_[place])) {
        continue;
      }
      if (place + 1 == cells_.size() || !(turn_later(place) || turn_earlier(place))) {
        return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] Point step_at(std::size_t number) const {
    return Point(cells_[number + 1]) - cells_[number];
  }

  [[nodiscard]] bool is_usual(Point from, Point to) const {
    return steps_->moves_not_dear(extent_.index_of(from)).has(direction_of(to - from));
  }

  /// Leaves the cell at `place` out, by putting off the last step before it that has another
  /// heading.
  bool turn_later(std::size_t place) {
    std::size_t first = place;
    while (first > 0 && step_at(first - 1) == step_at(place)) {
      --first;
    }
    return first > 0 && shift(first, place, step_at(place) - step_at(first - 1));
  }

  /// Leaves the cell at `place` out, by bringing forward the next step that has another heading.
  bool turn_earlier(std::size_t place) {
    std::size_t last = place;
    while (last + 1 < cells_.size() && step_at(last) == step_at(place - 1)) {
      ++last;
    }
    return last + 1 < cells_.size() && shift(place, last, step_at(last) - step_at(place - 1));
  }

  /// Moves the cells from `first` to `last` by `offset`, unless that needs an illegal or dear step.
  bool shift(std::size_t first, std::size_t last, Point offset) {
    Point from = cells_[first - 1];
    for (std::size_t place = first; place <= last + 1; ++place) {
      const Point to = cells_[place] + (place <= last ? offset : Point{});
      if (!is_usual(from, to)) {
        return false;
      }
      from = to;
    }
    for (PackedPoint& cell : cells_.subspan(first, last + 1 - first)) {
      cell = pack(cell + offset);
    }
    return true;
  }

  std::span<PackedPoint> cells_;
  Extent extent_;
  const OddSteps* steps_;
};

}  // namespace

bool shift_round_dear_steps(std::span<PackedPoint> cells, const MoveGraph& graph,
                            const OddSteps& steps) {
  return PathShifter(cells, graph.extent(), steps).avoid_dear_steps();
}

}  // namespace gridpath
