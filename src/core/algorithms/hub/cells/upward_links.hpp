#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/hub/cells/network.hpp"

namespace gridpath::cell_hub {

/// The nodes that have the first as a hub, and their shortest paths to it.
struct KeptTree {
  struct Branch {
    Node node;
    std::uint32_t parent;
  };

  /// As those nodes see it.
  Side side;
  std::vector<Branch> branches;
};

/// Replaces the links of the ranked nodes. Each gets one to every hub whose path from it passes no
/// node that outranks it.
void link_upward(Network& network, const std::vector<std::uint32_t>& ranks,
                 const std::vector<KeptTree>& trees, const Job& job);

}  // namespace gridpath::cell_hub
