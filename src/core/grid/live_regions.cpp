#include "grid/live_regions.hpp"

#include <algorithm>
#include <numeric>

namespace gridpath {
namespace {

/// Finding the connected regions of this many cells takes about as long as expanding one node.
constexpr std::size_t cells_per_expansion = 64;
/// While the regions are being recomputed, each changed cell adds this much `OverheadBudget` to it.
constexpr std::size_t overhead_per_change = 16;

}  // namespace

void LiveRegions::update(std::span<const Point> flipped) {
  if (flipped.empty() || is_dropped_) {
    return;
  }
  is_edited_ = true;
  const auto is_open = [this](Point cell) { return graph_->open().test(cell); };
  closings_ += std::ranges::all_of(flipped, is_open) ? 0 : 1;
  const std::size_t most_opened = expansions_before_recount() / 4;
  if (flipped.size() > most_opened) {
    count_afresh();
    return;
  }
  join_opened(flipped);
  if (count_) {
    flipped_in_count_.insert(flipped_in_count_.end(), flipped.begin(), flipped.end());
  }
  if (count_ || parents_.size() > counted_.count() + most_opened) {
    OverheadBudget overhead = OverheadBudget::exactly(overhead_per_change * flipped.size());
    continue_count(overhead);
  }
}

void LiveRegions::join_opened(std::span<const Point> flipped) const {
  if (parents_.empty()) {
    parents_.resize(counted_.count());
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  for (const Point cell : flipped) {
    if (graph_->open().test(cell)) {
      parents_.push_back(opened_[graph_->extent().index_of(cell)] =
                             static_cast<std::uint32_t>(parents_.size()));
    }
  }
  // The legal steps would not do here, since a slope or a fence may allow only the step back.
  const DirectionSet touching =
      graph_->passes_between_walls() ? all_directions : straight_directions;
  for (const Point cell : flipped) {
    const auto join = [&](Point next) {
      if (graph_->extent().contains(next) && graph_->open().test(next)) {
        const std::uint32_t one = root_of(cell);
        const std::uint32_t other = root_of(next);
        parents_[std::max(one, other)] = std::min(one, other);
      }
    };
    if (graph_->open().test(cell)) {
      for (const Direction direction : touching) {
        join(cell + step(direction));
      }
      graph_->for_each_extra_neighbour(cell, join);
    }
  }
}

std::uint32_t LiveRegions::root_of(Point cell) const {
  const auto entry = opened_.find(graph_->extent().index_of(cell));
  std::uint32_t number = entry == opened_.end() ? counted_.of(cell) : entry->second;
  while (!parents_.empty() && parents_[number] != number) {
    number = parents_[number] = parents_[parents_[number]];
  }
  return number;
}

bool LiveRegions::are_joined(Point a, Point b) const {
  const std::scoped_lock lock(mutex_);
  return graph_->open().test(a) && graph_->open().test(b) &&
         (is_dropped_ || root_of(a) == root_of(b));
}

bool LiveRegions::continue_count(OverheadBudget& overhead) const {
  if (!count_) {
    count_.emplace(*graph_, &counted_);
    closings_before_count_ = closings_;
    flipped_in_count_.clear();
  }
  if (!count_->advance(overhead)) {
    return false;
  }
  counted_ = std::move(*count_).finish();
  count_.reset();
  opened_.clear();
  parents_.clear();
  if (!flipped_in_count_.empty()) {
    join_opened(flipped_in_count_);
  }
  closings_counted_ = closings_before_count_;
  wasted_ = 0;
  return true;
}

void LiveRegions::count_afresh() {
  count_.reset();
  OverheadBudget overhead = OverheadBudget::unlimited();
  continue_count(overhead);
}

void LiveRegions::refresh() {
  if (is_edited_ && !is_dropped_) {
    count_afresh();
    is_edited_ = false;
  }
}

bool LiveRegions::recount(std::uint64_t closings, OverheadBudget& overhead) const {
  const std::scoped_lock lock(mutex_);
  while (closings_counted_ < closings) {
    if (!continue_count(overhead)) {
      return false;
    }
  }
  return true;
}

std::uint64_t LiveRegions::expansions_before_recount() const {
  return 64 + (4 * graph_->extent().cell_count() / cells_per_expansion);
}

void LiveRegions::note_failed_search(std::uint64_t expanded, OverheadBudget& overhead) const {
  wasted_ += static_cast<std::size_t>(expanded);
  if (wasted_ >= graph_->extent().cell_count() / cells_per_expansion) {
    recount(closings_, overhead);
  }
}

std::size_t LiveRegions::bytes() const {
  const std::scoped_lock lock(mutex_);
  return counted_.bytes();
}

}  // namespace gridpath
