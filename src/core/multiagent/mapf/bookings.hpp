#pragma once

#include <limits>
#include <span>
#include <vector>

#include "multiagent/mapf/roads.hpp"

namespace gridpath::crowds {

inline constexpr int for_ever = std::numeric_limits<int>::max() - 1;

/// Who is on each node, and when.
class Bookings {
 public:
  struct Stay {
    /// Both included.
    int first;
    int last;
    Agent agent;
  };

  explicit Bookings(const Roads& roads) : stays_(roads.size()) {}

  void book(Agent agent, const Walk& walk);
  void cancel(const Walk& walk);
  /// Whether a walk that is not booked meets none that is.
  [[nodiscard]] bool has_room_for(const Walk& walk) const;

  /// In the order of time.
  [[nodiscard]] std::span<const Stay> on(Node node) const { return stays_[node]; }
  /// The place of the first stay on the node that is not over before the tick.
  [[nodiscard]] std::size_t first_from(Node node, int tick) const {
    const std::vector<Stay>& stays = stays_[node];
    return std::ranges::lower_bound(stays, tick, {}, &Stay::last) - stays.begin();
  }
  [[nodiscard]] Agent agent_at(Node node, int tick) const {
    const std::size_t place = first_from(node, tick);
    return place < stays_[node].size() && stays_[node][place].first <= tick
               ? stays_[node][place].agent
               : nobody;
  }

 private:
  std::vector<std::vector<Stay>> stays_;
};

}  // namespace gridpath::crowds
