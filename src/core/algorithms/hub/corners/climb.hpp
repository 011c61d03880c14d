#pragma once

#include <span>
#include <vector>

#include "algorithms/hub/corners/anchor.hpp"
#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub {

/// The upward search from one end's jump points, as far as the corners that have full labels.
class Climb {
 public:
  explicit Climb(const Tables& tables);

  /// Every corner on the way, with its label. Valid until the next climb.
  [[nodiscard]] std::span<const Anchor> run(std::span<const Anchor> jump_points);

  /// Appends the stretches from an anchor's jump point up to the anchor.
  void trace(std::uint32_t anchor, std::vector<std::uint32_t>& stretches) const;

 private:
  /// How the anchor at the same place was reached.
  struct Step {
    Node node;
    std::uint32_t anchor_below;
    /// 0 for a jump point.
    std::uint32_t stretch;
  };

  [[nodiscard]] bool is_stalled(Node node, Length distance) const;
  [[nodiscard]] bool has_reached(Node node) const;
  void reach(Step step, Length distance, PackedPoint jump_point);

  const Tables* tables_;
  std::vector<Anchor> anchors_;
  std::vector<Step> steps_;
  /// A corner's place in those lists. It is believed only if the list agrees, so needs no clearing.
  PageArray<std::uint32_t> places_;
  /// A heap with the lowest rank on top, whose distance no later arc can improve.
  std::vector<Node> waiting_;
};

}  // namespace gridpath::hub
