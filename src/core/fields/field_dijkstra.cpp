#include "fields/field_dijkstra.hpp"

#include <algorithm>

namespace gridpath {

Flood::Flood(const MoveGraph& graph)
    : graph_(&graph),
      costs_(graph.extent().cell_count()),
      is_used_((costs_.size() / block_size) + 1) {
  std::fill_n(costs_.data(), costs_.size(), wall);
  used_blocks_.reserve(is_used_.size());
}

void Flood::set_sources(Flow flow, std::span<const Point> sources, double max_cost) {
  flow_ = flow;
  max_cost_ = max_cost * (1 + 1e-12);  // Rounding must not put ten steps of 0.1 above 1.
  sources_.clear();
  for (const Point source : sources) {
    sources_.emplace_back(graph_->extent().index_of(source), sources_.size());
  }
  std::ranges::sort(sources_);
  expanded_ = 0;
}

void Flood::start(Flow flow, std::span<const Point> sources, double max_cost) {
  set_sources(flow, sources, max_cost);
  start_again();
  Upkeep upkeep(sources.size());
  if (clear(upkeep)) {
    seed(upkeep);
  }
}

void Flood::complete(Flow flow, std::span<const Point> sources, double max_cost) {
  set_sources(flow, sources, max_cost);
  if (graph_->has_costs() || graph_->has_diagonals() || max_cost < wall) {
    start_again();
    advance(~std::uint64_t{0});
    return;
  }
  if (!is_from_bfs_) {
    start_again();
    Upkeep upkeep = Upkeep::unlimited();
    clear(upkeep);
    for (CellIndex cell = 0; cell < costs_.size(); cell += block_size) {
      note_used(cell);
    }
  }
  sources_seeded_ = sources_.size();
  expanded_ = bfs_.run(graph_->open(), sources, costs_.data());
  is_from_bfs_ = true;
}

void Flood::start_again() {
  stop_mending();
  is_clearing_ = true;
  is_from_bfs_ = false;
  sources_seeded_ = 0;
  queueing_ = Queueing::none;
  to_lower_.clear();
  requeue_at_ = 0;
}

bool Flood::clear(Upkeep& upkeep) {
  if (!is_clearing_) {
    return true;
  }
  const bool is_empty = take_waiting(upkeep);
  waiting_.clear();
  for (; !used_blocks_.empty() && !upkeep.is_spent(); used_blocks_.pop_back()) {
    const auto [first, end] = cells_of(used_blocks_.back());
    std::fill(costs_.data() + first, costs_.data() + end, wall);
    clear_cells(first, end);
    is_used_[used_blocks_.back()] = Use::no;
    upkeep.spend(graph_->rules().turn_cost > 0 ? 4 : 1);
  }
  is_clearing_ = !is_empty || !used_blocks_.empty();
  return !is_clearing_;
}

bool Flood::seed(Upkeep& upkeep) {
  for (; sources_seeded_ < sources_.size() && !upkeep.is_spent(); ++sources_seeded_) {
    const CellIndex cell = sources_[sources_seeded_].first;
    if (costs_[cell] > 0 && graph_->open().test(graph_->extent().point_at(cell))) {
      costs_[cell] = 0;
      note_used(cell);
      queue_.push({0, cell, 0});
    }
    upkeep.spend(1);
  }
  return sources_seeded_ == sources_.size();
}

/// Moves the queue's entries to `waiting_` and restarts it. Returns false if the upkeep runs out.
bool Flood::take_waiting(Upkeep& upkeep) {
  while (true) {
    waiting_.insert(waiting_.end(), page_.begin(), page_.end());
    upkeep.spend(page_.size() / Upkeep::entries_per_unit);
    page_ = {};
    if (queue_.empty()) {
      queue_.restart(graph_->cheapest_cost());
      return true;
    }
    if (upkeep.is_spent()) {
      return false;
    }
    page_ = queue_.take_any();
    upkeep.spend(1);
  }
}

/// Queues the cells of `to_lower_` when that is due. Returns true if cells may now be expanded.
bool Flood::requeue(Upkeep& upkeep) {
  if (queueing_ == Queueing::none) {
    if (to_lower_.empty() || (expanded_ < requeue_at_ && !(page_.empty() && queue_.empty()))) {
      return true;
    }
    queueing_ = Queueing::emptying;
  }
  if (queueing_ == Queueing::emptying) {
    if (!take_waiting(upkeep)) {
      return false;
    }
    requeue_at_ = expanded_ + (waiting_.size() / 4);
    queueing_ = Queueing::filling;
  }
  for (std::size_t count = upkeep.take_entries(4 * waiting_.size()) / 4; count > 0; --count) {
    if (costs_[waiting_.back().cell] == waiting_.back().cost) {
      queue_.push(waiting_.back());
    }
    waiting_.pop_back();
  }
  for (; !to_lower_.empty() && !upkeep.is_spent(); to_lower_.pop_back()) {
    const CellIndex cell = to_lower_.back();
    if (const double cost = supported_cost(cell); cost < costs_[cell] && cost <= max_cost_) {
      costs_[cell] = cost;
      note_used(cell);
      queue_.push({cost, cell, 0});
    }
    upkeep.spend(1);
  }
  queueing_ = waiting_.empty() && to_lower_.empty() ? Queueing::none : Queueing::filling;
  return queueing_ == Queueing::none;
}

bool Flood::advance(std::uint64_t budget, Upkeep& upkeep) {
  if (!clear(upkeep) || !seed(upkeep) || !review_change(upkeep) || !mend(upkeep)) {
    return false;
  }
  while ((queueing_ == Queueing::none && to_lower_.empty()) || requeue(upkeep)) {
    if (budget == 0 || upkeep.is_spent()) {
      return page_.empty() && queue_.empty() && to_lower_.empty();
    }
    page_ = page_.empty() ? queue_.take() : page_;
    if (page_.empty()) {
      if (queue_.empty() && to_lower_.empty()) {
        return true;
      }
      upkeep.spend(batch / 8);
      continue;
    }
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(budget, page_.size()));
    const std::size_t live = expand(page_.first(count));
    page_ = page_.subspan(count);
    budget -= live;
    expanded_ += live;
    upkeep.spend((count - live + 7) / 8);
  }
  return false;
}

std::optional<std::size_t> Flood::source_at(CellIndex cell) const {
  const auto found = std::ranges::lower_bound(sources_, std::pair(cell, std::size_t{0}));
  return found != sources_.end() && found->first == cell ? std::optional(found->second)
                                                         : std::nullopt;
}

}  // namespace gridpath
