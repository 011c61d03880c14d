#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/length.hpp"

namespace gridpath {

/// This open list compares no keys. It puts items into buckets a fraction of a step wide, and
/// within a bucket the last in is the first out. So the search that uses it must be ready to expand
/// a node again, and to finish the bucket in which it meets the goal.
///
/// The caller numbers the items, and also stores the links of the buckets' lists.
class BucketQueue {
 public:
  using Item = std::uint32_t;
  static constexpr Item none = ~Item{0};

  /// Makes a queue in which no key may lie more than `spread` above the least.
  explicit BucketQueue(Length spread)
      : heads_(std::bit_ceil(bucket_of(spread) + (2 * word_bits)), none),
        filled_(heads_.size() / word_bits),
        mask_(heads_.size() - 1) {}

  [[nodiscard]] static std::size_t bucket_of(Length key) { return key >> 21; }

  void reset(Length least_key) {
    for (std::size_t word = 0; word < filled_.size(); ++word) {
      for (; filled_[word] != 0; filled_[word] &= filled_[word] - 1) {
        heads_[(word * word_bits) + std::countr_zero(filled_[word])] = none;
      }
    }
    word_ = (bucket_of(least_key) & mask_) / word_bits;
    size_ = 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Adds an item, and returns the next in its bucket. The caller stores that for `pop` to look up.
  [[nodiscard]] Item push(Length key, Item item) {
    const std::size_t bucket = bucket_of(key) & mask_;
    filled_[bucket / word_bits] |= std::uint64_t{1} << (bucket % word_bits);
    ++size_;
    return std::exchange(heads_[bucket], item);
  }

  template <class LinkOf>
  Item pop(LinkOf link_of) {
    while (filled_[word_] == 0) {
      word_ = (word_ + 1) & (mask_ / word_bits);
    }
    std::uint64_t& filled = filled_[word_];
    Item& head = heads_[(word_ * word_bits) + std::countr_zero(filled)];
    const Item item = std::exchange(head, link_of(head));
    filled &= filled - static_cast<std::uint64_t>(head == none);
    --size_;
    return item;
  }

 private:
  static constexpr std::size_t word_bits = 64;

  /// This holds each bucket's first item. The buckets form a ring, since keys only rise.
  std::vector<Item> heads_;
  std::vector<std::uint64_t> filled_;
  std::size_t mask_;
  std::size_t word_ = 0;
  std::size_t size_ = 0;
};

}  // namespace gridpath
