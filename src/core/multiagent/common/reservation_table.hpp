#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "multiagent/common/agent.hpp"

namespace gridpath::multiagent {

inline constexpr int for_ever = std::numeric_limits<int>::max() - 1;

/// An agent covers a cell from tick `first` to tick `last`, both included.
struct Reservation {
  int first;
  int last;
  Agent agent;
};

/// Returns the index of the first of a cell's reservations that lasts until `tick` or longer.
[[nodiscard]] std::size_t first_lasting_to(const auto& reservations, int tick) {
  return std::ranges::lower_bound(reservations, tick, {}, &Reservation::last) -
         reservations.begin();
}

/// A reservation table (Silver, 2005) says which agent covers each cell at each tick. `Layout` says
/// how cells are addressed and which cells an agent covers: see `NodeLayout` and `SquareLayout`.
template <class Layout>
class ReservationTable {
 public:
  using Place = typename Layout::Place;
  using Entry = typename Layout::Entry;
  /// A path has an agent's place at each tick. The agent stays on the last place for ever.
  using Path = std::vector<Place>;

  explicit ReservationTable(Layout layout) : layout_(layout), cells_(layout.extent) {}

  /// Reserves the cells of a path, which must not collide with a reserved path.
  void reserve(Agent agent, const Path& path) {
    for_each_entry(agent, path, [this](Place cell, const Entry& entry) {
      std::vector<Entry>& entries = cells_.edit(cell);
      entries.insert(std::ranges::lower_bound(entries, entry.first, {}, &Entry::last), entry);
    });
  }
  void cancel(Agent agent, const Path& path) {
    for_each_entry(agent, path, [this](Place cell, const Entry& entry) {
      std::vector<Entry>& entries = cells_.edit(cell);
      entries.erase(std::ranges::lower_bound(entries, entry.first, {}, &Entry::last));
    });
  }

  /// Returns a cell's reservations in order of time. No two of them overlap.
  [[nodiscard]] std::span<const Entry> on(Place cell) const { return cells_[cell]; }
  [[nodiscard]] Agent agent_at(Place cell, int tick) const {
    const std::span entries = on(cell);
    const std::size_t index = first_lasting_to(entries, tick);
    return index < entries.size() && entries[index].first <= tick ? entries[index].agent : nobody;
  }

  /// Calls `visit(cell, entry)` for each cell that the path covers, with the ticks of that stay.
  void for_each_entry(Agent agent, const Path& path, auto visit) const {
    const auto end = static_cast<int>(path.size());
    for (int first = 0, tick = 1; tick <= end; ++tick) {
      if (tick == end || path[tick] != path[first]) {
        layout_.cover({first, tick == end ? for_ever : tick - 1, agent}, path, visit);
        first = tick;
      }
    }
  }

 private:
  Layout layout_;
  typename Layout::template Table<std::vector<Entry>> cells_;
};

}  // namespace gridpath::multiagent
