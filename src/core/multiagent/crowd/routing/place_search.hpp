#pragma once

#include <cstddef>
#include <vector>

#include "grid/bit_matrix.hpp"
#include "multiagent/crowd/routing/reach.hpp"
#include "search/heap_queue.hpp"

namespace gridpath::multiagent {

/// This finds a cell for a unit to stop on: the fewest steps from its `Unit::aim` that no other
/// unit has claimed. It runs against the steps, and passes through idle units so that units can
/// gather round one. The next unit with the same aim resumes the search.
class PlaceSearch {
 public:
  PlaceSearch(const CrowdState& crowd, const Reach& reach)
      : crowd_(&crowd), reach_(&reach), is_closed_(crowd.map.extent()) {}

  /// If `keeps_to_reach` is true, the place is one of the cells that `Reach` has found.
  void start(const Unit& unit, bool keeps_to_reach);
  [[nodiscard]] Status advance(TickBudget& budget);
  /// Returns the cell that was found. Of equally near ones, the unit gets one on its side.
  [[nodiscard]] Point place() const;

  void archive(Archive& archive);

 private:
  [[nodiscard]] bool is_vacant(Point cell) const;
  void expand(const OpenEntry& entry);

  const CrowdState* crowd_;
  const Reach* reach_;
  UnitId unit_ = nobody;
  Body body_;
  Point centre_;
  bool keeps_to_reach_ = false;
  /// These are the counts of the map's changes and of released places, as the last `start` saw
  /// them.
  std::size_t changes_ = 0;
  std::size_t releases_ = 0;
  HeapQueue open_;
  BitMatrix is_closed_;
  /// These are the closed cells in the order of their distance. The first `taken_` are not vacant.
  std::vector<OpenEntry> closed_;
  std::size_t taken_ = 0;
};

}  // namespace gridpath::multiagent
