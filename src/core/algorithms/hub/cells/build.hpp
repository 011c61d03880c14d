#pragma once

#include "algorithms/hub/cells/tables.hpp"
#include "support/job.hpp"

// These are the steps that build the index from the cell graph, in the order in which they run.

namespace gridpath::hub::cells {

/// Contracts nodes until the remaining ones, called the core, are few or densely joined. Renumbers
/// the nodes, the core first and the rest latest contracted first, and returns the core's size.
[[nodiscard]] Node contract_to_core(CellGraph& cell_graph, const Job& job);

/// Ranks the `count` nodes of the core by the shortest paths that they lie on, joins each to the
/// higher ones that it needs, and numbers them by rank. Between any two nodes, some shortest path
/// then first only rises in rank and then only falls.
void rank_core(CellGraph& cell_graph, Node count, const Job& job);

/// Copies a ranked graph into the flat arrays that queries read. It adds no hub labels yet.
[[nodiscard]] Tables pack_hierarchy(const CellGraph& cell_graph, Extent extent, const Job& job);

struct LabelBytes {
  std::size_t most;
  /// Hub labels may take more bytes than this only while few of the nodes have a label.
  std::size_t worthwhile;
};

/// Gives hub labels to as many of the highest-ranked nodes as `bytes` allows. Of the nodes on the
/// shortest paths between any two, the highest is in both their labels (Abraham et al., 2012).
void add_labels(Tables& tables, LabelBytes bytes, const Job& job);

}  // namespace gridpath::hub::cells
