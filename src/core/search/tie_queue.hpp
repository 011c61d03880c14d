#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "search/open_entry.hpp"
#include "search/step_costs.hpp"

namespace gridpath {

/// An open list like `RingQueue` in which the oldest entry wins a tie. Under `Ties::shallow` the
/// least cost so far comes before that.
template <Ties Rule>
class TieQueue {
 public:
  void reset(const OpenEntry& first, double /*usual step*/) {
    heap_.clear();
    push(first, 0);
  }

  void push(const OpenEntry& entry, double so_far) {
    heap_.push_back({entry, Rule == Ties::shallow ? so_far : 0, ++pushes_});
    std::push_heap(heap_.begin(), heap_.end(), std::greater());
  }

  template <class IsLive>
  bool pop(OpenEntry& entry, IsLive is_live) {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater());
      entry = heap_.back().entry;
      heap_.pop_back();
      if (is_live(entry)) {
        return true;
      }
    }
    return false;
  }

 private:
  struct Item {
    OpenEntry entry;
    double so_far;
    std::uint64_t age;

    bool operator>(const Item& other) const {
      return std::tie(entry.key, so_far, age) > std::tie(other.entry.key, other.so_far, other.age);
    }
  };

  std::vector<Item> heap_;
  std::uint64_t pushes_ = 0;
};

}  // namespace gridpath
