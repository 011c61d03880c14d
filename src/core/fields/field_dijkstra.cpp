#include "fields/field_dijkstra.hpp"

#include <algorithm>

#include "support/sort.hpp"

namespace gridpath {

FieldDijkstra::FieldDijkstra(const MoveGraph& graph)
    : graph_(&graph),
      costs_(graph.extent().cell_count()),
      extra_arrivals_(graph),
      is_used_((costs_.size() / block_size) + 1),
      sweep_(graph.extent()) {
  std::fill_n(costs_.data(), costs_.size(), wall);
  used_blocks_.reserve(is_used_.size());
}

void FieldDijkstra::set_sources(Flow flow, std::span<const Point> sources, double max_cost) {
  flow_ = flow;
  max_cost_ = max_cost * (1 + 1e-12);  // Rounding must not put ten steps of 0.1 above 1.
  sources_.clear();
  for (const Point source : sources) {
    sources_.emplace_back(graph_->extent().index_of(source), sources_.size());
  }
  sort_range(sources_);
  expanded_ = 0;
}

void FieldDijkstra::start(Flow flow, std::span<const Point> sources, double max_cost) {
  set_sources(flow, sources, max_cost);
  start_again();
  OverheadBudget overhead(sources.size());
  if (clear(overhead)) {
    seed(overhead);
  }
}

void FieldDijkstra::complete(Flow flow, std::span<const Point> sources, double max_cost,
                             const Job* job) {
  set_sources(flow, sources, max_cost);
  if (!graph_->has_costs() && !graph_->has_diagonals() && max_cost == wall) {
    complete_by_bfs(sources);
    return;
  }
  // A range that ends within a tile of its sources has too few cells to fill the vectors.
  const bool suits_sweeps = graph_->turn_cost() == 0 && !graph_->has_extra_steps() &&
                            max_cost > tile_side * graph_->cheapest_cost();
  if (!suits_sweeps || !complete_by_sweeps(sources, job)) {
    start_again();
    constexpr std::uint64_t cells_between_polls = 1 << 18;
    while (!advance(cells_between_polls)) {
      if (job != nullptr) {
        job->poll();
      }
    }
  }
}

bool FieldDijkstra::complete_by_sweeps(std::span<const Point> sources, const Job* job) {
  start_again();
  OverheadBudget overhead = OverheadBudget::unlimited();
  clear(overhead);
  for (const auto& [cell, position] : sources_) {
    note_used(cell);
  }
  std::optional<std::uint64_t> reached;
  try {
    reached = sweep_.run({graph_, flow_, sources, max_cost_, costs_.data(), job});
  } catch (...) {
    note_swept_tiles();
    throw;
  }
  note_swept_tiles();
  sources_seeded_ = sources_.size();
  expanded_ = reached.value_or(0);
  return reached.has_value();
}

void FieldDijkstra::note_swept_tiles() {
  for (const Point tile : sweep_.tiles()) {
    const Area cells = sweep_.tiling().own_cells_of(tile);
    for (int y = cells.first.y; y < cells.end.y; ++y) {
      note_used(graph_->extent().index_of({cells.first.x, y}));
      note_used(graph_->extent().index_of({cells.end.x - 1, y}));
    }
  }
}

void FieldDijkstra::complete_by_bfs(std::span<const Point> sources) {
  if (!is_from_bfs_) {
    start_again();
    OverheadBudget overhead = OverheadBudget::unlimited();
    clear(overhead);
    for (CellIndex cell = 0; cell < costs_.size(); cell += block_size) {
      note_used(cell);
    }
  }
  sources_seeded_ = sources_.size();
  expanded_ = bfs_.run(graph_->open(), sources, costs_.data());
  is_from_bfs_ = true;
}

void FieldDijkstra::start_again() {
  stop_mending();
  is_clearing_ = true;
  is_from_bfs_ = false;
  sources_seeded_ = 0;
  queueing_ = Queueing::none;
  to_lower_.clear();
  requeue_at_ = 0;
}

bool FieldDijkstra::clear(OverheadBudget& overhead) {
  if (!is_clearing_) {
    return true;
  }
  const bool is_empty = take_waiting(overhead);
  waiting_.clear();
  for (; !used_blocks_.empty() && !overhead.is_spent(); used_blocks_.pop_back()) {
    const auto [first, end] = cells_of(used_blocks_.back());
    std::fill(costs_.data() + first, costs_.data() + end, wall);
    clear_cells(first, end);
    for (CellIndex cell = first; cell < end && graph_->has_extra_steps(); ++cell) {
      if (extra_arrivals_.cost(cell) < wall) {
        extra_arrivals_.erase(cell);
      }
    }
    is_used_[used_blocks_.back()] = Use::no;
    overhead.spend(graph_->rules().turn_cost > 0 ? 4 : 1);
  }
  is_clearing_ = !is_empty || !used_blocks_.empty();
  return !is_clearing_;
}

bool FieldDijkstra::seed(OverheadBudget& overhead) {
  for (; sources_seeded_ < sources_.size() && !overhead.is_spent(); ++sources_seeded_) {
    const CellIndex cell = sources_[sources_seeded_].first;
    if (costs_[cell] > 0 && graph_->open().test(graph_->extent().point_at(cell))) {
      costs_[cell] = 0;
      note_used(cell);
      queue_.push({0, cell, 0});
    }
    overhead.spend(1);
  }
  return sources_seeded_ == sources_.size();
}

/// Empties the queue into `waiting_` and resets it. Returns false if `overhead` runs out first.
bool FieldDijkstra::take_waiting(OverheadBudget& overhead) {
  while (true) {
    waiting_.insert(waiting_.end(), page_.begin(), page_.end());
    overhead.spend(page_.size() / OverheadBudget::entries_per_unit);
    page_ = {};
    if (queue_.empty()) {
      queue_.restart(graph_->cheapest_cost());
      return true;
    }
    if (overhead.is_spent()) {
      return false;
    }
    page_ = queue_.take_any();
    overhead.spend(1);
  }
}

/// Rebuilds the queue, when that is due, to add the cells that a map change has made cheaper.
/// Returns true if the search may now go on expanding cells.
bool FieldDijkstra::requeue(OverheadBudget& overhead) {
  if (queueing_ == Queueing::none) {
    if (to_lower_.empty() || (expanded_ < requeue_at_ && !(page_.empty() && queue_.empty()))) {
      return true;
    }
    queueing_ = Queueing::emptying;
  }
  if (queueing_ == Queueing::emptying) {
    if (!take_waiting(overhead)) {
      return false;
    }
    requeue_at_ = expanded_ + (waiting_.size() / 4);
    queueing_ = Queueing::filling;
  }
  for (std::size_t count = overhead.take_entries(4 * waiting_.size()) / 4; count > 0; --count) {
    if (costs_[waiting_.back().cell] == waiting_.back().cost) {
      queue_.push(waiting_.back());
    }
    waiting_.pop_back();
  }
  for (; !to_lower_.empty() && !overhead.is_spent(); to_lower_.pop_back()) {
    const CellIndex cell = to_lower_.back();
    if (const double cost = supported_cost(cell); cost < costs_[cell] && cost <= max_cost_) {
      note_support(cell);
      costs_[cell] = cost;
      note_used(cell);
      queue_.push({cost, cell, 0});
    }
    overhead.spend(1);
  }
  queueing_ = waiting_.empty() && to_lower_.empty() ? Queueing::none : Queueing::filling;
  return queueing_ == Queueing::none;
}

bool FieldDijkstra::advance(std::uint64_t budget, OverheadBudget& overhead) {
  if (!clear(overhead) || !seed(overhead) || !review_change(overhead) || !mend(overhead)) {
    return false;
  }
  while ((queueing_ == Queueing::none && to_lower_.empty()) || requeue(overhead)) {
    if (budget == 0 || overhead.is_spent()) {
      return page_.empty() && queue_.empty() && to_lower_.empty();
    }
    page_ = page_.empty() ? queue_.take() : page_;
    if (page_.empty()) {
      if (queue_.empty() && to_lower_.empty()) {
        return true;
      }
      overhead.spend(batch / 8);
      continue;
    }
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(budget, page_.size()));
    const std::size_t live = expand(page_.first(count));
    page_ = page_.subspan(count);
    budget -= live;
    expanded_ += live;
    overhead.spend((count - live + 7) / 8);
  }
  return false;
}

std::optional<std::size_t> FieldDijkstra::source_at(CellIndex cell) const {
  const auto found = std::ranges::lower_bound(sources_, std::pair(cell, std::size_t{0}));
  return found != sources_.end() && found->first == cell ? std::optional(found->second)
                                                         : std::nullopt;
}

}  // namespace gridpath
