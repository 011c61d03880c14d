#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "multiagent/mapf/bookings.hpp"
#include "multiagent/mapf/dice.hpp"
#include "multiagent/mapf/distances.hpp"

namespace gridpath::crowds {

/// The quickest walk through the gaps between others' stays: SIPP (Phillips and Likhachev, 2011).
class GapSearch {
 public:
  GapSearch(const Instance& instance, const Distances& steps, const Bookings& bookings, Dice& dice)
      : instance_(&instance),
        steps_(&steps),
        bookings_(&bookings),
        dice_(&dice),
        marks_(instance.roads.size()) {}

  /// Returns false if the agent, which must not be booked, cannot be home for good by `latest`.
  bool find(Agent agent, int latest, Walk& walk);
  /// Since the last call.
  [[nodiscard]] std::uint64_t take_expanded() { return std::exchange(expanded_, 0); }

 private:
  struct State {
    Node node;
    /// The place of the stay that ends it.
    std::uint32_t gap;
    int tick;
    int distance;
    std::uint32_t parent;
    /// In its bucket.
    std::uint32_t below;
  };
  /// Where a node's gaps have their earliest arrivals.
  struct Mark {
    std::uint32_t search = 0;
    std::uint32_t first = 0;
  };

  int& arrival_at(Node node, std::uint32_t gap);
  void push(State state);
  /// Into each gap that can be reached before the stay that is `coming` to the state's own node.
  void step_to(Node next, int distance, std::uint32_t place, Bookings::Stay coming);
  void expand(std::uint32_t place, Slope slope, std::uint32_t turn);
  void write(std::uint32_t place, Walk& walk) const;

  const Instance* instance_;
  const Distances* steps_;
  const Bookings* bookings_;
  Dice* dice_;
  std::uint32_t searches_ = 0;
  std::vector<Mark> marks_;
  std::vector<int> arrivals_;
  std::vector<State> states_;
  /// First by distance, for the states that would come before the goal is free; then by arrival.
  std::vector<std::uint32_t> buckets_;
  std::size_t first_bucket_ = 0;
  int earliest_ = 0;
  int latest_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace gridpath::crowds
