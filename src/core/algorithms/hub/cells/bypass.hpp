#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/hub/cells/network.hpp"
#include "support/page_array.hpp"

namespace gridpath::cell_hub {

/// Works out what removing a node would take, from a table of the costs between its neighbours on
/// routes that bypass it. It may find needless shortcuts, never too few. One thread's memory.
class Bypass {
 public:
  /// Nodes that are `leaving` go in the order of their numbers, so only later ones can be passed.
  Bypass(const Network& network, const std::vector<std::uint8_t>& leaving)
      : network_(&network), leaving_(&leaving), slots_(network.links.size()) {}

  void survey(Node middle);

  /// The node's links, without the ways of travel that another link serves as well.
  [[nodiscard]] std::span<const Link> links() const { return links_; }

  /// Whether travel from the head of one link to that of another needs the node.
  [[nodiscard]] bool needs_shortcut(std::size_t from, std::size_t to) const {
    return !is_no_dearer(between_[(from * stride_) + to],
                         links_[from].costs[inward] + links_[to].costs[outward]);
  }

 private:
  void gather_ring(Node middle);
  void pass_ring();
  void pass_neighbours();
  void drop_needless_links();
  void lower_row(std::size_t row, double first_leg, const double* onward);

  const Network* network_;
  const std::vector<std::uint8_t>* leaving_;
  Links links_;
  /// The neighbours, and then their neighbours.
  std::vector<Node> ring_;
  /// A node's place in the ring, plus 1. Between surveys, all 0.
  PageArray<std::uint32_t> slots_;
  std::size_t stride_ = 0;
  /// A column for each neighbour: from each node of the ring by one link, and from each neighbour
  /// by any route that is known.
  std::vector<double> last_legs_;
  std::vector<double> between_;
};

}  // namespace gridpath::cell_hub
