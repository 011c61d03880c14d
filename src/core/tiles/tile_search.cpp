#include "tiles/tile_search.hpp"

#include <optional>
#include <utility>

#include "gridpath/error.hpp"
#include "tiles/tile_sweep.hpp"

namespace gridpath {
namespace {

/// Follows the cheapest path to `at` backwards, for as long as it stays in one tile, and calls
/// `note_step` with each cell and the direction back from it. Returns the cell at which it stops.
template <class CostOfStep, class NoteStep>
Point trace_in_tile(const MoveGraph& graph, const TileCosts& costs, Point corner, Point at,
                    Direction& back, CostOfStep step_cost, NoteStep note_step) {
  while (true) {
    const CellIndex cell = graph.extent().index_of(at);
    const DirectionSet moves = graph.moves_for(Flow::to)[cell];
    const double cost = costs[place_in_tile(at - corner)];
    const auto leads_back = [&](Direction direction) {
      const Point from = at + step(direction) - corner;
      return Extent{tile_side, tile_side}.contains(from) && costs[place_in_tile(from)] < cost &&
             costs[place_in_tile(from)] +
                     step_cost(graph.neighbour(cell, direction), cell, opposite(direction)) <=
                 cost;
    };
    if (!moves.has(back) || !leads_back(back)) {
      DirectionSet ways;
      for (const Direction direction : moves) {
        ways.bits |=
            static_cast<std::uint8_t>(static_cast<unsigned>(leads_back(direction)) << direction);
      }
      if (ways.empty()) {
        return at;
      }
      back = *ways.begin();
    }
    note_step(at);
    at = at + step(back);
  }
}

}  // namespace

TileSearch::TileSearch(const MoveGraph& graph, Flow flow)
    : graph_(&graph),
      flow_(flow),
      queue_(graph.extent()),
      costs_(tiling().tiles().cell_count()),
      extra_arrivals_(graph) {}

void TileSearch::clear() {
  queue_.clear();
  used_ = 0;
  for (; !arrived_.empty(); arrived_.pop_back()) {
    extra_arrivals_.erase(arrived_.back());
  }
}

TileCosts& TileSearch::make_costs(Point tile) {
  std::uint32_t& note = queue_.state_of(tile).note;
  if (note == 0) {
    note = ++used_;
    costs_[note - 1].fill(wall);
  }
  return costs_[note - 1];
}

void TileSearch::add_source(Point cell) {
  const Point tile = tiling().tile_of(cell);
  make_costs(tile)[place_in_tile(cell - Tiling::corner_of(tile))] = 0;
  queue_.seed(tile, 0);
}

int TileSearch::sweep(Point tile, BorderCosts& border) {
  const TileQueue::State& state = queue_.state_of(tile);
  return sweep_tile({graph_, flow_, Tiling::corner_of(tile), queue_.border_of(tile), state.lowered,
                     state.is_seeded},
                    make_costs(tile), border);
}

bool TileSearch::has_extra_steps(Point tile) const {
  return graph_->has_extra_steps() && any_point_of(tiling().cells_of(tile), [this](Point cell) {
           return graph_->has_extra_steps(graph_->extent().index_of(cell));
         });
}

std::uint64_t TileSearch::take_extra_steps(Point tile, const GoalEstimate& estimate) {
  if (!graph_->has_extra_steps()) {
    return 0;
  }
  const TileCosts& costs = *costs_of(tile);
  std::uint64_t steps = 0;
  for_each_point(tiling().cells_of(tile), [&](Point from) {
    const double so_far = costs[place_in_tile(from - Tiling::corner_of(tile))];
    if (!graph_->has_extra_steps(graph_->extent().index_of(from)) || so_far == wall) {
      return;
    }
    graph_->for_each_extra_step(from, flow_, [&](const Step& extra) {
      ++steps;
      if (const double cost = so_far + extra.cost; cost < cost_of(extra.to)) {
        const Point next = tiling().tile_of(extra.to);
        make_costs(next)[place_in_tile(extra.to - Tiling::corner_of(next))] = cost;
        queue_.seed(next, cost + estimate(extra.to));
        const CellIndex cell = graph_->extent().index_of(extra.to);
        if (extra_arrivals_.cost(cell) == wall) {
          arrived_.push_back(cell);
        }
        extra_arrivals_.set(cell, from, cost);
      }
    });
  });
  return steps / 4;
}

const TileCosts* TileSearch::costs_of(Point tile) const {
  const TileQueue::State* const state = queue_.find(tile);
  return state == nullptr || state->note == 0 ? nullptr : &costs_[state->note - 1];
}

double TileSearch::cost_of(Point cell) const {
  double least = wall;
  for_each_point(tiling().tiles_over(square_at(cell, 1)), [&](Point tile) {
    if (const TileCosts* const costs = costs_of(tile)) {
      least = std::min(least, (*costs)[place_in_tile(cell - Tiling::corner_of(tile))]);
    }
  });
  return least;
}

/// Returns the direction of the cheapest cell beside `at`, whether or not that step is legal.
Direction TileSearch::toward_cheapest(Point at) const {
  std::optional<Direction> best;
  double least = cost_of(at);
  for (const Direction direction : graph_->has_diagonals() ? all_directions : straight_directions) {
    const Point next = at + step(direction);
    if (const double cost = graph_->extent().contains(next) ? cost_of(next) : wall; cost < least) {
      least = cost;
      best = direction;
    }
  }
  if (!best) {
    throw Error("a step's cost has vanished in the rounding of a path's cost; use astar");
  }
  return *best;
}

/// No parents are stored. A cell's least cost was found in one of the tiles that hold it, and there
/// some neighbour still offers that cost, unless the map has changed during the search.
void TileSearch::trace_back(Point end, Path& turns) const {
  Point at = end;
  Direction back = north;
  std::optional<Direction> last_leg;
  const auto note_step = [&](Point cell) {
    if (std::exchange(last_leg, back) != back || !graph_->is_regular()) {
      turns.push_back(cell);
    }
  };
  while (true) {
    const double cost = cost_of(at);
    if (const CellIndex cell = graph_->extent().index_of(at);
        !arrived_.empty() && extra_arrivals_.cost(cell) == cost) {
      note_step(std::exchange(at, extra_arrivals_.from(cell)));
      continue;
    }
    if (cost == 0) {
      break;
    }
    const Point from = at;
    const bool has_moved = any_point_of(tiling().tiles_over(square_at(from, 1)), [&](Point tile) {
      const Point corner = Tiling::corner_of(tile);
      if (const TileCosts* const costs = costs_of(tile);
          costs != nullptr && (*costs)[place_in_tile(from - corner)] == cost) {
        at = graph_->with_step_costs([&](auto step_cost) {
          return trace_in_tile(*graph_, *costs, corner, from, back, step_cost, note_step);
        });
      }
      return at != from;
    });
    if (!has_moved) {
      back = toward_cheapest(at);
      note_step(at);
      at = at + step(back);
    }
  }
  turns.push_back(at);
  turns.reverse();
}

void write_estimates(const GoalEstimate& estimate, Area tile, BorderCosts& estimates) {
  for (int place = 0; place < border_size; ++place) {
    estimates[place / tile_side][place % tile_side] =
        estimate(tile.nearest_to(tile.first + border_offset(place)));
  }
}

}  // namespace gridpath
