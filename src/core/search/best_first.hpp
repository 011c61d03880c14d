#pragma once

#include <cstdint>

#include "grid/extent.hpp"
#include "search/open_entry.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Continues a best-first search by at most `budget` expansions. It closes each node that it takes
/// from `open` and calls `expand(entry, cell)`, which returns true if the node is the goal.
template <class OpenList, class Nodes, class Expand>
Status run_best_first(OpenList& open, Nodes& nodes, Extent extent, std::uint64_t budget,
                      Counters& counters, Expand expand) {
  for (std::uint64_t left = budget; left > 0;) {
    if (open.empty()) {
      return Status::no_path;
    }
    const OpenEntry entry = open.pop();
    const CellIndex cell = extent.index_of(entry.at);
    if (nodes.is_closed(cell)) {
      continue;
    }
    nodes.close(cell);
    --left;
    ++counters.expanded;
    if (expand(entry, cell)) {
      return Status::found;
    }
  }
  return Status::searching;
}

}  // namespace gridpath
