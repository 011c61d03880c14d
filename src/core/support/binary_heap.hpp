#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace gridpath {

/// This priority queue has the greatest item on top. The standard leaves open which of two equal
/// items `std::priority_queue` gives first, but this one gives the same on every platform.
template <class Item, class Less = std::less<>>
class BinaryHeap {
 public:
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const Item& top() const { return items_.front(); }
  void clear() { items_.clear(); }
  /// Passes the state to a function that saves or restores it.
  void archive(auto& archive) { archive(items_); }

  void push(const Item& item) {
    items_.push_back(item);
    raise(items_.size() - 1, items_.back());
  }

  /// Removes the top. The last item usually belongs near the bottom, so the gap that the top leaves
  /// first moves all the way down, and the last item rises from there.
  void pop() {
    const std::size_t last = items_.size() - 1;
    std::size_t gap = 0;
    for (std::size_t right = 2; right < last; right = (2 * gap) + 2) {
      const std::size_t child = Less()(items_[right], items_[right - 1]) ? right - 1 : right;
      items_[gap] = items_[child];
      gap = child;
    }
    if (const std::size_t only_child = (2 * gap) + 1; only_child < last) {
      items_[gap] = items_[only_child];
      gap = only_child;
    }
    raise(gap, items_[last]);
    items_.pop_back();
  }

 private:
  void raise(std::size_t gap, Item item) {
    for (; gap > 0 && Less()(items_[(gap - 1) / 2], item); gap = (gap - 1) / 2) {
      items_[gap] = items_[(gap - 1) / 2];
    }
    items_[gap] = item;
  }

  std::vector<Item> items_;
};

}  // namespace gridpath
