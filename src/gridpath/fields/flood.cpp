#include "gridpath/fields/flood.hpp"

#include <algorithm>

#include "gridpath/fields/cell_flood.hpp"
#include "gridpath/fields/turn_flood.hpp"

namespace gridpath {

Flood::Flood(const MoveGraph& graph)
    : graph_(&graph),
      costs_(graph.extent().cell_count()),
      is_used_((costs_.size() / block_size) + 1) {
  std::fill_n(costs_.data(), costs_.size(), wall);
}

void Flood::aim(Flow flow, std::span<const Point> sources, double max_cost) {
  flow_ = flow;
  max_cost_ = max_cost * (1 + 1e-12);  // Ten steps of 0.1 are within a range of 1.
  sources_.clear();
  for (const Point source : sources) {
    sources_.emplace_back(graph_->extent().index_of(source), sources_.size());
  }
  std::ranges::sort(sources_);
  expanded_ = 0;
}

void Flood::start(Flow flow, std::span<const Point> sources, double max_cost) {
  aim(flow, sources, max_cost);
  start_again();
}

void Flood::complete(Flow flow, std::span<const Point> sources, double max_cost) {
  aim(flow, sources, max_cost);
  if (graph_->has_costs() || graph_->rules().moves != Moves::four || max_cost < wall) {
    start_again();
    advance(~std::uint64_t{0});
    return;
  }
  if (!is_of_wave_) {
    clear();
    for (CellIndex cell = 0; cell < costs_.size(); cell += block_size) {
      note_used(cell);
    }
  }
  expanded_ = wave_.spread(graph_->open(), sources, costs_.data());
  is_of_wave_ = true;
}

void Flood::clear() {
  take_waiting();
  for_each_used_block([&](CellIndex first, CellIndex end) {
    std::fill(costs_.data() + first, costs_.data() + end, wall);
    forget(first, end);
    is_used_[first / block_size] = Use::no;
  });
  used_blocks_.clear();
}

void Flood::start_again() {
  clear();
  for (const auto& [cell, place] : sources_) {
    if (costs_[cell] > 0 && graph_->open().test(graph_->extent().point_at(cell))) {
      costs_[cell] = 0;
      note_used(cell);
      queue_.push({0, cell, 0});
    }
  }
}

std::vector<FloodEntry>& Flood::take_waiting() {
  waiting_.assign(page_.begin(), page_.end());
  page_ = {};
  is_of_wave_ = false;
  queue_.restart(graph_->cheapest_cost(), waiting_);
  return waiting_;
}

bool Flood::advance(std::uint64_t budget) {
  while (budget > 0) {
    page_ = page_.empty() ? queue_.take() : page_;
    if (page_.empty()) {
      return true;
    }
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(budget, page_.size()));
    const std::size_t live = expand(page_.first(count));
    page_ = page_.subspan(count);
    budget -= live;
    expanded_ += live;
  }
  return page_.empty() && queue_.empty();
}

std::optional<std::size_t> Flood::source_at(CellIndex cell) const {
  const auto found = std::ranges::lower_bound(sources_, std::pair(cell, std::size_t{0}));
  return found != sources_.end() && found->first == cell ? std::optional(found->second)
                                                         : std::nullopt;
}

std::unique_ptr<Flood> make_flood(const MoveGraph& graph) {
  return graph.rules().turn_cost > 0 ? make_turn_flood(graph) : make_cell_flood(graph);
}

}  // namespace gridpath
