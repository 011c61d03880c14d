#include "algorithms/jps/odd_steps.hpp"

#include <algorithm>

namespace gridpath {
namespace {

/// Returns stops that end at the walls of `open`, and have no marks.
MarkedStops unmarked_stops(const BitMatrix& open) {
  MarkedStops stops{StopMap::for_all_directions(open), StopMap::for_all_directions(open),
                    StopMap::for_all_directions(open)};
  std::ranges::for_each(stops.marks, &StopMap::clear);
  return stops;
}

}  // namespace

OddSteps::OddSteps(const MoveGraph& graph, const OddCells& odd_cells)
    : graph_(&graph),
      odd_cells_(&odd_cells),
      successors_(&SuccessorTable::canonical(graph.connectivity())),
      sweeps_(graph.has_diagonals() ? diagonal_directions : DirectionSet::of(north, south)),
      moves_(graph.extent().cell_count()),
      stops_(unmarked_stops(graph.open())) {
  for (const Direction arrival : all_directions) {
    const Direction left = veer_left(arrival);
    const Direction right = veer_right(arrival);
    DirectionSet& moves = worth_trying_[arrival] = natural(arrival) | DirectionSet::of(left, right);
    if (pays_for_sides(graph)) {
      moves = ~DirectionSet::of(opposite(arrival));
    } else if (is_diagonal(arrival)) {
      moves = moves | DirectionSet::of(veer_left(left), veer_right(right));
    }
  }
  if (odd_cells.are_few()) {
    read_whole_map();
  }
}

void OddSteps::update(Area changed) {
  if (is_filled_) {
    for_each_point(changed, [this](Point at) { find_moves(at); });
    for_each_point(changed.grown(1, 1, graph_->extent()), [this](Point at) { mark_stops(at); });
  } else if (odd_cells_->are_few()) {
    stops_ = unmarked_stops(graph_->open());
    read_whole_map();
  }
}

void OddSteps::read_whole_map() {
  for (CellIndex cell = 0; cell < moves_.size(); ++cell) {
    moves_[cell] = {.odd = {}, .not_dear = graph_->moves(cell)};
  }
  odd_cells_->for_each_near_obstacle([this](Point at) {
    if (!is_uniform(at)) {
      find_moves(at);
    }
  });
  odd_cells_->for_each_near_obstacle([this](Point at) { mark_stops(at); });
  is_filled_ = true;
}

void OddSteps::find_moves(Point at) {
  const CellIndex cell = graph_->extent().index_of(at);
  Moves& moves = moves_[cell] = {.odd = {}, .not_dear = graph_->moves(cell)};
  if (is_uniform(at)) {
    return;
  }
  const double usual = odd_cells_->usual_cost();
  const double left =
      graph_->rules().step_cost == StepCost::enter ? usual : graph_->cell_cost(cell);
  for (const Direction direction : graph_->moves(cell)) {
    const auto [least, most] = std::minmax({left, graph_->cost_per_length(cell, direction),
                                            graph_->cell_cost(graph_->neighbour(cell, direction))});
    if (least < usual || most > usual) {
      moves.odd.add(direction);
    }
    if (most > usual) {
      moves.not_dear = moves.not_dear & ~DirectionSet::of(direction);
    }
  }
}

void OddSteps::mark_stops(Point at) {
  const CellIndex cell = graph_->extent().index_of(at);
  for (const Direction arrival : all_directions) {
    const bool can_enter =
        graph_->moves(cell).has(opposite(arrival)) && !is_odd_arrival(cell, arrival);
    const bool is_forced = can_enter && !(canonical(cell, arrival) & ~natural(arrival)).empty();
    const bool is_marked = is_forced || (can_enter && !odd_onward(cell, arrival).empty());
    if (is_diagonal(arrival)) {
      stops_.diagonal_ends[veer_left(arrival)].set_wall(at, !can_enter || is_marked);
    } else {
      stops_.ends[arrival].set_wall(at, !can_enter || is_forced);
      stops_.marks[arrival].set_wall(at, is_marked);
    }
  }
}

}  // namespace gridpath
