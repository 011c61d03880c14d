#include "fields/level_queue.hpp"

#include <algorithm>
#include <utility>

namespace gridpath {

void LevelQueue::restart(double width) {
  spreading_ = 0;
  recycle_taken_page();
  per_width_ = 1 / width;
  current_key_ = 0;
}

std::size_t LevelQueue::first_slot() const {
  for (std::size_t word = 0; word < in_use_.size(); ++word) {
    if (in_use_[word] != 0) {
      return (64 * word) + std::countr_zero(in_use_[word]);
    }
  }
  return buckets_.size();
}

std::size_t LevelQueue::enter_upper_level(std::uint64_t key) {
  const auto level = static_cast<unsigned>(std::bit_width(key ^ current_key_) - 1) / slot_bits;
  const std::size_t slot = (level * slots) + ((key >> (level * slot_bits)) % slots);
  least_keys_[slot] = is_in_use(slot) ? std::min(least_keys_[slot], key) : key;
  return slot;
}

void LevelQueue::add_page(std::size_t slot) {
  Page* const page =
      spare_ == nullptr ? &pages_.emplace_back() : std::exchange(spare_, spare_->below);
  page->below = buckets_[slot].page;
  buckets_[slot] = {page->entries.data(), page->entries.data() + page_size, page};
  in_use_[slot / 64] |= std::uint64_t{1} << (slot % 64);
}

void LevelQueue::recycle_taken_page() {
  if (Page* const page = std::exchange(taken_, nullptr)) {
    page->below = std::exchange(spare_, page);
  }
}

std::span<FieldEntry> LevelQueue::take_page(std::size_t slot) {
  recycle_taken_page();
  const Bucket bucket = std::exchange(buckets_[slot], {});
  taken_ = bucket.page;
  if (Page* const below = taken_->below) {
    buckets_[slot] = {below->entries.data() + page_size, below->entries.data() + page_size, below};
  } else {
    in_use_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
  }
  return {taken_->entries.data(), bucket.top};
}

std::span<FieldEntry> LevelQueue::take() {
  if (spreading_ == 0) {
    const std::size_t slot = first_slot();
    if (slot < slots) {
      current_key_ = current_key_ - (current_key_ % slots) + slot;
      return take_page(slot);
    }
    if (slot == buckets_.size()) {
      return {};
    }
    // The current key jumps to this bucket's least key, which skips the empty buckets below it.
    current_key_ = least_keys_[slot];
    spreading_ = slot;
  }
  for (const FieldEntry& entry : take_page(spreading_)) {
    push(entry);
  }
  spreading_ = is_in_use(spreading_) ? spreading_ : 0;
  return {};
}

}  // namespace gridpath
