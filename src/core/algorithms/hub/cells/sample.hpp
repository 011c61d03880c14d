#pragma once

#include <vector>

#include "algorithms/hub/cells/crown.hpp"

namespace gridpath::cell_hub {

/// The nodes to rank next (Delling et al., 2014). Each is the one on the most paths of the trees
/// that those before it have left, until they cover a good share of them.
[[nodiscard]] std::vector<Node> pick_hubs(const std::vector<Tree>& trees, Node node_count);

}  // namespace gridpath::cell_hub
