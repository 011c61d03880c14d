#pragma once

#include <cstddef>
#include <list>
#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

#include "grid/extent.hpp"
#include "multiagent/crowd/state/archive.hpp"

namespace gridpath::multiagent {

/// This log tells any number of readers which cells have changed since they last looked. It keeps
/// only a cell's latest change, so a door that keeps swinging takes one entry and no allocation.
class ChangeLog {
 public:
  explicit ChangeLog(Extent extent) : extent_(extent) {}
  ChangeLog(const ChangeLog&) = delete;
  ChangeLog& operator=(const ChangeLog&) = delete;
  ~ChangeLog() = default;

  void add(Point cell) {
    const auto [known, is_new] = entries_.try_emplace(extent_.index_of(cell));
    if (is_new) {
      known->second = latest_first_.insert(latest_first_.begin(), {cell});
    } else {
      latest_first_.splice(latest_first_.begin(), latest_first_, known->second);
    }
    known->second->number = ++count_;
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Calls `visit` once for each cell that has changed since `count()` returned `earlier`.
  template <class Visit>
  void for_each_since(std::size_t earlier, Visit visit) const {
    for (auto entry = latest_first_.begin();
         entry != latest_first_.end() && entry->number > earlier; ++entry) {
      visit(entry->cell);
    }
  }

  void archive(Archive& archive) {
    std::vector<std::pair<Point, std::size_t>> oldest_first;
    for (const Entry& entry : latest_first_ | std::views::reverse) {
      oldest_first.emplace_back(entry.cell, entry.number);
    }
    archive(oldest_first);
    for (const auto& [cell, number] : oldest_first) {
      count_ = number - 1;
      add(cell);
    }
  }

 private:
  struct Entry {
    Point cell;
    std::size_t number = 0;
  };

  Extent extent_;
  std::size_t count_ = 0;
  std::list<Entry> latest_first_;
  std::unordered_map<CellIndex, std::list<Entry>::iterator> entries_;
};

}  // namespace gridpath::multiagent
