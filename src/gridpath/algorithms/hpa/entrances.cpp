#include "gridpath/algorithms/hpa/entrances.hpp"

#include <cstdlib>
#include <utility>

#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/rules.hpp"

namespace gridpath {
namespace {

/// The cells along one side of an area, in reading order.
struct Border {
  Point first;
  Point along;
  int length;
  Direction out;

  Border(Area area, Direction side)
      : first{side == east ? area.end.x - 1 : area.first.x,
              side == south ? area.end.y - 1 : area.first.y},
        along{std::abs(step(side).y), std::abs(step(side).x)},
        length(along.x == 1 ? area.extent().width : area.extent().height),
        out(side) {}

  [[nodiscard]] Point at(int place) const { return first + (along * place); }
};

/// The cheapest place to cross, and of those the nearest to the middle.
int best_place(const MoveGraph& graph, const Border& border, int begin, int end) {
  const auto badness = [&](int place) {
    const Point inside = border.at(place);
    const Point outside = inside + step(border.out);
    return std::pair(graph.step_cost(inside, outside) + graph.step_cost(outside, inside),
                     std::abs((2 * place) - (begin + end - 1)));
  };
  int best = begin;
  for (int place = begin + 1; place < end; ++place) {
    best = badness(place) < badness(best) ? place : best;
  }
  return best;
}

/// The cells of one opening are connected on both sides, so any of them may stand for it.
void add_openings(const MoveGraph& graph, const Border& border, int spacing,
                  std::vector<Query>& steps) {
  for (int begin = 0, end = 0; begin < border.length; begin = ++end) {
    while (end < border.length && graph.moves(border.at(end)).has(border.out)) {
      ++end;
    }
    const int width = end - begin;
    const int pieces = (width + spacing - 1) / spacing;
    for (int piece = 0; piece < pieces; ++piece) {
      const Point from = border.at(best_place(graph, border, begin + (width * piece / pieces),
                                              begin + (width * (piece + 1) / pieces)));
      steps.push_back({from, from + step(border.out)});
    }
  }
}

/// A diagonal between two walls is the only one that no pair of straight steps can replace.
void add_squeezes(const MoveGraph& graph, Area area, Point from, std::vector<Query>& steps) {
  const DirectionSet moves = graph.moves(from);
  for (const Direction diagonal : moves& diagonal_directions) {
    if (!area.contains(from + step(diagonal)) && !moves.has(veer_left(diagonal)) &&
        !moves.has(veer_right(diagonal))) {
      steps.push_back({from, from + step(diagonal)});
    }
  }
}

}  // namespace

std::vector<Query> find_entrances(const MoveGraph& graph, Area area, int spacing) {
  std::vector<Query> steps;
  for (const Direction side : straight_directions) {
    add_openings(graph, Border(area, side), spacing, steps);
  }
  if (graph.rules().corners == Corners::allow) {
    for_each_point(area, [&](Point cell) { add_squeezes(graph, area, cell, steps); });
  }
  return steps;
}

}  // namespace gridpath
