#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/hub/cells/tables.hpp"

namespace gridpath::cell_hub {

/// The upward search from one end of a query, as far as the nodes that have labels.
class Ascent {
 public:
  struct Stop {
    double cost;
    Node node;
    /// The stop before this one, and the arc from there. The first stop has neither.
    std::uint32_t below;
    std::uint32_t arc;
  };

  Ascent(const Tables& tables, Side side);

  void start(Node end);
  /// Goes on from the lowest node that waits, whose cost no other arc can improve. Returns false if
  /// none does.
  bool advance();

  [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
  /// The stops that have labels.
  [[nodiscard]] std::span<std::uint32_t> anchors() { return anchors_; }

  /// Null if the node was not reached.
  [[nodiscard]] const Stop* find(Node node) const {
    const std::uint32_t place = places_[node];
    return place < stops_.size() && stops_[place].node == node ? &stops_[place] : nullptr;
  }

  /// Appends the arcs from the end up to a stop.
  void trace(const Stop& stop, std::vector<std::uint32_t>& arcs) const;

 private:
  [[nodiscard]] bool is_stalled(const Stop& stop) const;
  void add(const Stop& stop);

  const Tables* tables_;
  Side side_;
  std::vector<Stop> stops_;
  std::vector<std::uint32_t> anchors_;
  /// A node's place among the stops. It is believed only if the stop agrees, so needs no clearing.
  PageArray<std::uint32_t> places_;
  /// A heap with the lowest rank on top.
  std::vector<Node> waiting_;
};

}  // namespace gridpath::cell_hub
