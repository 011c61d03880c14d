#pragma once

#include "algorithms/hub/cells/tables.hpp"
#include "support/job.hpp"

// These are the steps that build the index from the cell graph, in the order in which they run.

namespace gridpath::hub::cells {

/// Contracts nodes until those that remain, the core, are few or densely joined. It numbers the
/// core first, and then the other nodes from the last contracted. Returns the size of the core.
[[nodiscard]] Node contract_to_core(CellGraph& cell_graph, const Job& job);

/// Ranks the `count` nodes of the core by the shortest paths that they lie on, joins each to the
/// higher ones that it needs, and numbers them by rank. Between any two nodes, some shortest path
/// then first only rises in rank and then only falls.
void rank_core(CellGraph& cell_graph, Node count, const Job& job);

/// Lays a ranked graph out for queries, without labels.
[[nodiscard]] Tables pack_hierarchy(const CellGraph& cell_graph, Extent extent, const Job& job);

struct LabelBytes {
  std::size_t most;
  /// Labels exceed this size only while so few nodes have them that upward searches would be long.
  std::size_t worthwhile;
};

/// Labels as many of the highest nodes as `bytes` allows. Of the nodes on the shortest paths
/// between any two, the highest is in both their labels (Abraham et al., 2012).
void add_labels(Tables& tables, LabelBytes bytes, const Job& job);

}  // namespace gridpath::hub::cells
