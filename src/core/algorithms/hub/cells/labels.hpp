#pragma once

#include "algorithms/hub/cells/tables.hpp"
#include "support/job.hpp"

namespace gridpath::cell_hub {

struct LabelBytes {
  std::size_t most;
  /// This is passed only while so few nodes have labels that queries would climb far.
  std::size_t worthwhile;
};

/// Labels as many of the highest nodes as `bytes` allows. Of the nodes on the shortest paths
/// between any two, the highest is in both their labels (Abraham et al., 2012).
void add_labels(Tables& tables, LabelBytes bytes, const Job& job);

}  // namespace gridpath::cell_hub
