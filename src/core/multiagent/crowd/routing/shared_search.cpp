#include "multiagent/crowd/routing/shared_search.hpp"

#include <algorithm>

#include "tiles/border_costs.hpp"
#include "tiles/tile_sweep.hpp"

namespace gridpath::multiagent {

void SharedSearch::begin(Point goal, Area starts) {
  goal_ = goal;
  starts_ = starts;
  tiles_swept_ = owed_ = 0;
  tiles_.clear();
  tiles_.add_source(goal);
  stamp_ += unit_steps.size();
  if (stamp_ == 0) {
    steps_.reset_to_zero();
    stamp_ = unit_steps.size();
  }
}

void SharedSearch::ask(Point start) {
  // Reading a path and making it a route takes about as long as one expansion for this many cells.
  constexpr int cells_per_expansion = 16;
  start_ = start;
  owed_ += 1 + (longer_side(start - goal_.value_or(start)) / cells_per_expansion);
}

double SharedSearch::estimate(Point cell) const {
  return octile_estimate(*graph_, cell).across(starts_.nearest_to(cell) - cell);
}

Status SharedSearch::advance(std::uint64_t& budget) {
  while (true) {
    const std::uint64_t paid = std::min(owed_, budget);
    budget -= paid;
    owed_ -= paid;
    if (const double cost = tiles_.cost_of(start_);
        owed_ == 0 && cost + estimate(start_) <= tiles_.queue().least_key()) {
      return cost < wall ? Status::found : Status::no_path;
    }
    if (budget == 0) {
      return Status::searching;
    }
    sweep_next();
  }
}

void SharedSearch::sweep_next() {
  static_cast<void>(tiles_.queue().least_key());
  const Point tile = tiles_.queue().pop();
  BorderCosts border;
  owed_ += expansions_for(tiles_.sweep(tile, border));
  const OctileEstimate octile = octile_estimate(*graph_, {});
  BorderCosts estimates;
  for (int place = 0; place < border_size; ++place) {
    const Point cell = Tiling::corner_of(tile) + border_offset(place);
    estimates[place / tile_side][place % tile_side] =
        octile.across(starts_.nearest_to(cell) - cell);
  }
  tiles_.queue().offer(tile, border, estimates, [](Point, std::uint64_t) {});
  ++tiles_swept_;
}

Direction SharedSearch::best_step(Point from) const {
  const CellIndex cell = graph_->extent().index_of(from);
  Direction best = north;
  double least = wall;
  for (const Direction direction : graph_->moves(cell)) {
    if (const double cost =
            graph_->step_cost(cell, direction) + tiles_.cost_of(from + step(direction));
        cost < least) {
      least = cost;
      best = direction;
    }
  }
  return best;
}

void SharedSearch::write_path(int within, std::vector<PackedPoint>& cells) {
  cells.assign(1, pack(start_));
  for (Point at = start_; longer_side(goal_.value_or(at) - at) > within;) {
    std::uint32_t& known = steps_[graph_->extent().index_of(at)];
    if (known < stamp_) {
      known = stamp_ + best_step(at);
    }
    at = at + step(static_cast<Direction>(known - stamp_));
    cells.push_back(pack(at));
  }
}

void SharedSearch::archive(Archive& archive) {
  const Point goal = archive.copy(goal_.value_or(Point{}));
  const Area starts = archive.copy(starts_);
  const std::uint64_t swept = archive.copy(tiles_swept_);
  if (archive.is_reading()) {
    for (begin(goal, starts); tiles_swept_ < swept;) {
      sweep_next();
    }
  }
  std::vector<std::pair<CellIndex, Direction>> known;
  for (CellIndex cell = 0; cell < steps_.size() && !archive.is_reading(); ++cell) {
    if (steps_[cell] >= stamp_) {
      known.emplace_back(cell, static_cast<Direction>(steps_[cell] - stamp_));
    }
  }
  archive(start_, owed_, known);
  for (const auto& [cell, direction] : known) {
    steps_[cell] = stamp_ + direction;
  }
}

}  // namespace gridpath::multiagent
