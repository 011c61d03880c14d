#include "gridpath/grid/live_regions.hpp"

#include <algorithm>
#include <numeric>

namespace gridpath {
namespace {

/// A count takes about as long as one expansion for each so many cells.
constexpr std::size_t cells_per_expansion = 64;

}  // namespace

void LiveRegions::update(std::span<const Point> flipped) {
  if (flipped.empty() || is_dropped_) {
    return;
  }
  is_edited_ = true;
  const std::size_t most_numbers = counted_.count() + (patience() / 4);
  if (std::max<std::size_t>(parents_.size(), counted_.count()) + flipped.size() > most_numbers) {
    count_again();
  } else {
    join_opened(flipped);
  }
}

void LiveRegions::join_opened(std::span<const Point> flipped) {
  if (parents_.empty()) {
    parents_.resize(counted_.count());
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  for (const Point cell : flipped) {
    if (graph_->open().test(cell)) {
      parents_.push_back(opened_[graph_->extent().index_of(cell)] =
                             static_cast<std::uint32_t>(parents_.size()));
    } else {
      may_have_split_ = true;
    }
  }
  for (const Point cell : flipped) {
    for (const Direction direction : graph_->moves(cell)) {
      const std::uint32_t one = root_of(cell);
      const std::uint32_t other = root_of(cell + step(direction));
      parents_[std::max(one, other)] = std::min(one, other);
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

void LiveRegions::count_again() const {
  counted_ = Regions(*graph_);
  opened_.clear();
  parents_.clear();
  may_have_split_ = false;
  wasted_ = 0;
}

void LiveRegions::refresh() {
  if (is_edited_ && !is_dropped_) {
    count_again();
    is_edited_ = false;
  }
}

void LiveRegions::settle() const {
  const std::scoped_lock lock(mutex_);
  if (may_have_split_) {
    count_again();
  }
}

std::uint64_t LiveRegions::patience() const {
  return 64 + (4 * graph_->extent().cell_count() / cells_per_expansion);
}

void LiveRegions::note_waste(std::uint64_t expanded) const {
  wasted_ += static_cast<std::size_t>(expanded);
  if (wasted_ >= graph_->extent().cell_count() / cells_per_expansion) {
    settle();
  }
}

std::size_t LiveRegions::bytes() const {
  const std::scoped_lock lock(mutex_);
  return counted_.bytes();
}

}  // namespace gridpath
