#include "algorithms/hpa/cluster.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grid/direction.hpp"
#include "search/dijkstra.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

/// Describes the cells along one side of an area, in reading order.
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

/// Returns the cost of a step plus that of the step back, which is the same from either cell.
double round_trip_cost(const MoveGraph& graph, Point one, Point other) {
  return graph.exact_step_cost(one, other) + graph.exact_step_cost(other, one);
}

double crossing_cost(const MoveGraph& graph, const Border& border, int place) {
  return round_trip_cost(graph, border.at(place), border.at(place) + step(border.out));
}

/// Returns the cheapest position in [`begin`, `end`) to cross `border`. Ties go to the middle.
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

/// Adds to `chosen` each position in [`begin`, `end`) along `border` where crossing costs far less
/// than a detour by a position already chosen, as on a road through expensive land. The cheapest
/// are taken first, and the detour that is tolerated grows with `spacing`.
void add_by_cost(const MoveGraph& graph, const Border& border, int begin, int end, int spacing,
                 std::vector<int>& chosen) {
  const Point out = step(border.out);
  // This holds the cost along both sides of the border, from the opening's beginning to each place.
  std::vector<double> along(end);
  std::vector<std::pair<double, int>> places;
  for (int place = begin; place < end; ++place) {
    if (const Point at = border.at(place); place > begin) {
      along[place] = along[place - 1] + (round_trip_cost(graph, at - border.along, at) +
                                         round_trip_cost(graph, at - border.along + out, at + out));
    }
    places.emplace_back(crossing_cost(graph, border, place), place);
  }
  sort_range(places);
  for (const std::pair<double, int>& own : places) {
    const auto serves = [&](int other) {
      return std::abs(along[other] - along[own.second]) <= 3 * spacing * own.first;
    };
    if (std::ranges::none_of(chosen, serves)) {
      chosen.push_back(own.second);
    }
  }
}

/// Appends to `steps` a step across `border` for about every `spacing` cells of each gap in it. A
/// gap's cells are connected on both sides, so any one step through it keeps the connection.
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

/// Adds the diagonal steps from a cell out of the area that no pair of straight steps can replace,
/// because they pass between two walls or two far more expensive cells.
void add_diagonal_crossings(const MoveGraph& graph, Area area, Point from,
                            std::vector<Query>& steps) {
  const DirectionSet moves = graph.moves(from);
  for (const Direction diagonal : moves& diagonal_directions) {
    const Point to = from + step(diagonal);
    const auto replaces = [&](Direction first) {
      const Point side = from + step(first);
      return moves.has(first) &&
             round_trip_cost(graph, from, side) + round_trip_cost(graph, side, to) <
                 8 * round_trip_cost(graph, from, to);
    };
    if (!area.contains(to) && !replaces(veer_left(diagonal)) && !replaces(veer_right(diagonal))) {
      steps.push_back({from, to});
    }
  }
}

/// Returns steps out of an area that together keep every connection to its neighbours. The area on
/// the other side of a border finds the same steps in reverse.
std::vector<Query> find_entrances(const MoveGraph& graph, Area area, int spacing) {
  std::vector<Query> steps;
  for (const Direction side : straight_directions) {
    add_openings(graph, Border(area, side), spacing, steps);
  }
  if (graph.passes_between_walls() || graph.has_costs()) {
    for_each_point(area, [&](Point cell) { add_diagonal_crossings(graph, area, cell, steps); });
  }
  return steps;
}

}  // namespace

Cluster::Cluster(const MoveGraph& graph, Area area, int spacing) : area_(area) {
  for (const auto& [from, to] : find_entrances(graph, area, spacing)) {
    add_crossing(from, to);
  }
  moves_.assign(waypoints_.size() * area.extent().cell_count(), no_move);
  costs_.resize(waypoints_.size() * crossings_.size());
  for (std::uint32_t exit = 0; exit < waypoints_.size(); ++exit) {
    const std::vector<double> costs = flood_from(graph, exit);
    for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
      const double last_step =
          graph.exact_step_cost(waypoints_[crossings_[crossing].waypoint], crossings_[crossing].to);
      for (std::size_t entry = 0;
           crossings_[crossing].waypoint == exit && entry < waypoints_.size(); ++entry) {
        costs_[(entry * crossings_.size()) + crossing] = static_cast<float>(
            costs[area.extent().index_of(waypoints_[entry] - area.first)] + last_step);
      }
    }
  }
}

std::optional<std::uint32_t> Cluster::waypoint_at(PackedPoint cell) const {
  const auto found = std::ranges::find(waypoints_, cell);
  return found == waypoints_.end()
             ? std::nullopt
             : std::optional(static_cast<std::uint32_t>(found - waypoints_.begin()));
}

void Cluster::add_crossing(Point from, Point to) {
  const std::uint32_t waypoint =
      waypoint_at(pack(from)).value_or(static_cast<std::uint32_t>(waypoints_.size()));
  if (waypoint == waypoints_.size()) {
    waypoints_.push_back(pack(from));
  }
  crossings_.push_back({waypoint, pack(to), 0});
}

std::vector<double> Cluster::flood_from(const MoveGraph& graph, std::uint32_t waypoint) {
  const Extent extent = area_.extent();
  const auto place_of = [&](Point cell) { return extent.index_of(cell - area_.first); };
  std::vector<double> costs(extent.cell_count(), wall);
  costs[place_of(waypoints_[waypoint])] = 0;
  HeapQueue open;
  open.reset({0, {}, place_of(waypoints_[waypoint])});
  const auto cost_of = [&](CellIndex place) -> double& { return costs[place]; };
  run_dijkstra(open, cost_of, [&](CellIndex place, auto relax) {
    const Point at = area_.first + extent.point_at(place);
    for (const Direction direction : graph.moves(at)) {
      const Point next = at + step(direction);
      if (area_.contains(next) && relax(place_of(next), graph.exact_step_cost(next, at))) {
        moves_[(waypoint * extent.cell_count()) + place_of(next)] = opposite(direction);
      }
    }
  });
  return costs;
}

std::size_t Cluster::bytes() const {
  return sizeof(Cluster) + std::span(waypoints_).size_bytes() + std::span(crossings_).size_bytes() +
         std::span(costs_).size_bytes() + moves_.size();
}

}  // namespace gridpath
