#include "algorithms/hpa/grid_smoother.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "grid/direction.hpp"
#include "grid/rules.hpp"
#include "support/gallop.hpp"

namespace gridpath {
namespace {

/// Moves from `at` to `to` by steps that would lie on a shortest path if there were no walls, and
/// prefers diagonals. Calls `visit(from, to)` with each step, and returns false if none is legal.
template <class Visit>
bool step_directly(const MoveGraph& graph, Point at, Point to, Visit visit) {
  const Point unit = sign(to - at);
  const bool has_diagonals = graph.has_diagonals();
  const Direction across = unit.x < 0 ? west : east;
  const Direction down = unit.y < 0 ? north : south;
  const Direction diagonal = direction_of(step(across) + step(down));
  Point left{std::abs(to.x - at.x), std::abs(to.y - at.y)};
  while (left != Point{}) {
    const DirectionSet legal = graph.moves(at);
    Point taken;
    if (left.x > 0 && left.y > 0 && legal.has(diagonal)) {
      taken = {1, 1};
    } else if (left.x > (has_diagonals ? left.y : 0) && legal.has(across)) {
      taken = {1, 0};
    } else if (left.y > (has_diagonals ? left.x : 0) && legal.has(down)) {
      taken = {0, 1};
    } else {
      return false;
    }
    left = left - taken;
    const Point next = at + Point{taken.x * unit.x, taken.y * unit.y};
    visit(std::exchange(at, next), next);
  }
  return true;
}

}  // namespace

void GridSmoother::smooth(std::vector<PackedPoint>& cells) {
  if (graph_->has_costs()) {
    split_costly_diagonals(cells);
  }
  // The second sweep runs the other way, so its shortcuts span the bends that the first one left.
  for (const bool is_backward : {false, true}) {
    is_backward_ = is_backward;
    std::ranges::reverse(cells);
    sweep(cells);
  }
}

double GridSmoother::travel_cost(Point one, Point next) const {
  return is_backward_ ? graph_->exact_step_cost(next, one) : graph_->exact_step_cost(one, next);
}

/// Replaces a diagonal step by two straight ones where they are cheaper. A path that was stored for
/// the opposite direction may enter an expensive cell by a diagonal.
void GridSmoother::split_costly_diagonals(std::vector<PackedPoint>& cells) {
  smoothed_.assign(1, cells.front());
  for (std::size_t place = 1; place < cells.size(); ++place) {
    const Point from = cells[place];
    const Point to = cells[place - 1];
    const auto is_cheaper_by = [&](Point side) {
      return graph_->open().test(side) &&
             graph_->exact_step_cost(from, side) + graph_->exact_step_cost(side, to) <
                 graph_->exact_step_cost(from, to);
    };
    const std::array sides{Point{from.x, to.y}, Point{to.x, from.y}};
    if (shorter_side(to - from) != 0) {
      if (const auto side = std::ranges::find_if(sides, is_cheaper_by); side != sides.end()) {
        smoothed_.push_back(pack(*side));
      }
    }
    smoothed_.push_back(cells[place]);
  }
  cells = smoothed_;
}

void GridSmoother::sweep(std::vector<PackedPoint>& cells) {
  costs_.assign(1, 0);
  for (std::size_t place = 1; graph_->has_costs() && place < cells.size(); ++place) {
    costs_.push_back(costs_.back() + travel_cost(cells[place - 1], cells[place]));
  }
  smoothed_.assign(1, cells.front());
  for (std::size_t first = 0; first + 1 < cells.size();) {
    const std::size_t last = gallop(
        first + 1, cells.size() - 1,
        [&](std::size_t place) { return is_shortcut(cells, first, place); }, 16);
    step_directly(*graph_, cells[first], cells[last],
                  [&](Point, Point to) { smoothed_.push_back(pack(to)); });
    first = last;
  }
  cells = smoothed_;
}

bool GridSmoother::is_shortcut(PathView cells, std::size_t first, std::size_t last) const {
  if (!graph_->has_costs()) {
    return step_directly(*graph_, cells[first], cells[last], [](Point, Point) {});
  }
  double cost = costs_[first];
  return step_directly(*graph_, cells[first], cells[last],
                       [&](Point from, Point to) { cost += travel_cost(from, to); }) &&
         cost <= costs_[last] * (1 + 1e-12);
}

}  // namespace gridpath
