#include "gridpath/fields/level_queue.hpp"

#include <algorithm>
#include <utility>

namespace gridpath {

void LevelQueue::restart(double width, std::vector<FloodEntry>& entries) {
  for (std::size_t slot = first_slot(); slot < buckets_.size(); slot = first_slot()) {
    const std::span<FloodEntry> page = take_page(slot);
    entries.insert(entries.end(), page.begin(), page.end());
  }
  spare_taken_page();
  per_width_ = 1 / width;
  now_ = 0;
}

std::size_t LevelQueue::first_slot() const {
  for (std::size_t word = 0; word < in_use_.size(); ++word) {
    if (in_use_[word] != 0) {
      return (64 * word) + std::countr_zero(in_use_[word]);
    }
  }
  return buckets_.size();
}

void LevelQueue::add_page(std::size_t slot) {
  Page* const page =
      spare_ == nullptr ? &pages_.emplace_back() : std::exchange(spare_, spare_->below);
  page->below = buckets_[slot].page;
  buckets_[slot] = {page->entries.data(), page->entries.data() + page_size, page};
  in_use_[slot / 64] |= std::uint64_t{1} << (slot % 64);
}

void LevelQueue::spare_taken_page() {
  if (Page* const page = std::exchange(taken_, nullptr)) {
    page->below = std::exchange(spare_, page);
  }
}

std::span<FloodEntry> LevelQueue::take_page(std::size_t slot) {
  spare_taken_page();
  const Bucket bucket = std::exchange(buckets_[slot], {});
  taken_ = bucket.page;
  if (Page* const below = taken_->below) {
    buckets_[slot] = {below->entries.data() + page_size, below->entries.data() + page_size, below};
  } else {
    in_use_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
  }
  return {taken_->entries.data(), bucket.top};
}

/// From the cheapest entry on, so that costs far apart pass no empty levels.
void LevelQueue::spread(std::size_t slot) {
  double least = wall;
  for (const Page* page = buckets_[slot].page; page != nullptr; page = page->below) {
    const FloodEntry* const end =
        page == buckets_[slot].page ? buckets_[slot].top : page->entries.data() + page_size;
    least = std::min(
        least, std::ranges::min(std::span(page->entries.data(), end), {}, &FloodEntry::cost).cost);
  }
  now_ = key_for(least);
  while (is_in_use(slot)) {
    for (const FloodEntry& entry : take_page(slot)) {
      push(entry);
    }
  }
}

std::span<FloodEntry> LevelQueue::take() {
  std::size_t slot = first_slot();
  if (slot == buckets_.size()) {
    return {};
  }
  if (slot >= slots) {
    spread(slot);
    slot = now_ % slots;
  }
  now_ = now_ - (now_ % slots) + slot;
  return take_page(slot);
}

}  // namespace gridpath
