#include "algorithms/hpa/entrances.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grid/direction.hpp"
#include "grid/rules.hpp"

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

/// The same from both sides.
double both_ways(const MoveGraph& graph, Point one, Point other) {
  return graph.exact_step_cost(one, other) + graph.exact_step_cost(other, one);
}

double crossing_cost(const MoveGraph& graph, const Border& border, int place) {
  return both_ways(graph, border.at(place), border.at(place) + step(border.out));
}

/// The cheapest place to cross, and of those the nearest to the middle.
int best_place(const MoveGraph& graph, const Border& border, int begin, int end) {
  const auto badness = [&](int place) {
    return std::pair(crossing_cost(graph, border, place),
                     std::abs((2 * place) - (begin + end - 1)));
  };
  int best = begin;
  for (int place = begin + 1; place < end; ++place) {
    best = badness(place) < badness(best) ? place : best;
  }
  return best;
}

/// Adds each place of an opening from which the way round by a chosen one is far dearer than the
/// step across, as for a road through dear land. The cheapest are taken first.
void add_by_cost(const MoveGraph& graph, const Border& border, int begin, int end, int spacing,
                 std::vector<int>& chosen) {
  const Point out = step(border.out);
  std::vector<double> along(end);  // On both sides of the border, from the opening's beginning.
  std::vector<std::pair<double, int>> places;
  for (int place = begin; place < end; ++place) {
    if (const Point at = border.at(place); place > begin) {
      along[place] = along[place - 1] + (both_ways(graph, at - border.along, at) +
                                         both_ways(graph, at - border.along + out, at + out));
    }
    places.emplace_back(crossing_cost(graph, border, place), place);
  }
  std::ranges::sort(places);
  for (const std::pair<double, int>& own : places) {
    const auto serves = [&](int other) {
      return std::abs(along[other] - along[own.second]) <= 3 * spacing * own.first;
    };
    if (std::ranges::none_of(chosen, serves)) {
      chosen.push_back(own.second);
    }
  }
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
    std::vector<int> chosen(pieces);
    for (int piece = 0; piece < pieces; ++piece) {
      chosen[piece] = best_place(graph, border, begin + (width * piece / pieces),
                                 begin + (width * (piece + 1) / pieces));
    }
    if (graph.has_costs()) {
      add_by_cost(graph, border, begin, end, spacing, chosen);
    }
    for (const int place : chosen) {
      steps.push_back({border.at(place), border.at(place) + step(border.out)});
    }
  }
}

/// A diagonal between two walls, or two far dearer cells, is one that no pair of straight steps can
/// replace.
void add_squeezes(const MoveGraph& graph, Area area, Point from, std::vector<Query>& steps) {
  const DirectionSet moves = graph.moves(from);
  for (const Direction diagonal : moves& diagonal_directions) {
    const Point to = from + step(diagonal);
    const auto replaces = [&](Direction first) {
      const Point side = from + step(first);
      return moves.has(first) && both_ways(graph, from, side) + both_ways(graph, side, to) <
                                     8 * both_ways(graph, from, to);
    };
    if (!area.contains(to) && !replaces(veer_left(diagonal)) && !replaces(veer_right(diagonal))) {
      steps.push_back({from, to});
    }
  }
}

}  // namespace

std::vector<Query> find_entrances(const MoveGraph& graph, Area area, int spacing) {
  std::vector<Query> steps;
  for (const Direction side : straight_directions) {
    add_openings(graph, Border(area, side), spacing, steps);
  }
  if (graph.passes_between_walls() || graph.has_costs()) {
    for_each_point(area, [&](Point cell) { add_squeezes(graph, area, cell, steps); });
  }
  return steps;
}

}  // namespace gridpath
