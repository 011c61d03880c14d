#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_matrix.hpp"

namespace gridpath::crowds {

using Node = std::uint32_t;
using Agent = std::uint32_t;
inline constexpr Node no_node = ~Node{0};
inline constexpr Agent nobody = ~Agent{0};

/// An agent's node at each tick. It rests on the last for ever, and was not there the tick before.
using Walk = std::vector<Node>;

[[nodiscard]] inline std::size_t sum_of_costs(std::span<const Walk> walks) {
  std::size_t sum = 0;
  for (const Walk& walk : walks) {
    sum += walk.size() - 1;
  }
  return sum;
}

/// The open cells, numbered without gaps, and their neighbours under 4 moves.
class Roads {
 public:
  explicit Roads(const BitMatrix& open);

  [[nodiscard]] Node size() const { return static_cast<Node>(cells_.size()); }
  /// `no_node` for a wall.
  [[nodiscard]] Node node_at(Point cell) const { return nodes_[extent_.index_of(cell)]; }
  [[nodiscard]] Point cell_of(Node node) const { return cells_[node]; }

  [[nodiscard]] std::span<const Node> around(Node node) const {
    return {around_[node].data(), degrees_[node]};
  }
  /// With the node itself in place of those that are missing, for loops without branches.
  [[nodiscard]] const std::array<Node, 4>& four_around(Node node) const { return around_[node]; }
  /// A number for the step between two neighbours, below four times the size.
  [[nodiscard]] std::size_t step_id(Node from, Node to) const {
    const std::array<Node, 4>& next = around_[from];
    return (std::size_t{4} * from) + (next[1] == to ? 1 : 0) + (next[2] == to ? 2 : 0) +
           (next[3] == to ? 3 : 0);
  }

 private:
  Extent extent_;
  std::vector<Node> nodes_;
  std::vector<PackedPoint> cells_;
  std::vector<std::array<Node, 4>> around_;
  std::vector<std::uint8_t> degrees_;
};

/// Agents with starts and goals that all differ.
struct Instance {
  Roads roads;
  std::vector<Node> starts;
  std::vector<Node> goals;

  [[nodiscard]] Agent size() const { return static_cast<Agent>(starts.size()); }
};

}  // namespace gridpath::crowds
