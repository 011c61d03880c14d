#include "gridpath/fields/level_queue.hpp"

#include <algorithm>
#include <utility>

namespace gridpath {

void LevelQueue::restart(double width, Bucket& entries) {
  for (std::size_t slot = first_slot(); slot < buckets_.size(); slot = first_slot()) {
    entries.insert(entries.end(), buckets_[slot].begin(), buckets_[slot].end());
    Bucket emptied;
    move_out(slot, emptied);
    spares_.push_back(std::move(emptied));
  }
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

void LevelQueue::open(std::size_t slot) {
  if (buckets_[slot].empty() && !spares_.empty()) {
    buckets_[slot].swap(spares_.back());
    buckets_[slot].clear();
    spares_.pop_back();
  }
  in_use_[slot / 64] |= std::uint64_t{1} << (slot % 64);
}

void LevelQueue::move_out(std::size_t slot, Bucket& bucket) {
  if (bucket.capacity() > 0) {
    spares_.emplace_back().swap(bucket);
  }
  bucket.swap(buckets_[slot]);
  in_use_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
}

bool LevelQueue::take(Bucket& bucket) {
  for (std::size_t slot = first_slot(); slot < buckets_.size(); slot = first_slot()) {
    move_out(slot, bucket);
    if (slot < slots) {
      now_ = now_ - (now_ % slots) + slot;
      return true;
    }
    now_ = key_for(std::ranges::min(bucket, {}, &FloodEntry::cost).cost);
    if (bucket.size() == 1) {
      return true;
    }
    for (const FloodEntry& entry : bucket) {
      push(entry);
    }
  }
  bucket.clear();
  return false;
}

}  // namespace gridpath
