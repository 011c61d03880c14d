#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/hub/common/node.hpp"
#include "grid/move_graph.hpp"
#include "search/index.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

// Hub labels on cells and on corners both fill tables of costs from many starts to many targets by
// the bucket-based many-to-many method (Knopp et al., 2007).

namespace gridpath::hub {

struct HubCost {
  Node node;
  double cost;
};

/// Lists the hubs of one start or target, each with the least cost between it and the hub.
using HubList = NodeSet<HubCost>;

/// Adds a hub to the list, or lowers its cost if the list has it at a higher one.
inline void offer_hub(HubList& hubs, Node hub, double cost) {
  if (hubs.contains(hub)) {
    double& known = hubs[hubs.index_of(hub)].cost;
    known = std::min(known, cost);
  } else {
    hubs.add({hub, cost});
  }
}

/// Lists, for each hub, the targets whose labels contain it. The cost from a start to a target then
/// takes one addition for each hub that they share.
class TargetsByHub {
 public:
  explicit TargetsByHub(std::size_t hubs) : bucket_of_(hubs), buckets_(1) {}

  void add(std::size_t target, const HubList& hubs) {
    for (const auto [hub, cost] : hubs.entries()) {
      if (bucket_of_[hub] == 0) {
        bucket_of_[hub] = static_cast<std::uint32_t>(buckets_.size());
        buckets_.emplace_back();
      }
      buckets_[bucket_of_[hub]].push_back({target, cost});
    }
  }

  /// Lowers each target's cost in `row` to that of the cheapest path through one of `hubs`, which
  /// are the hubs of the row's start.
  void lower(const HubList& hubs, std::span<double> row) const {
    for (const auto [hub, cost] : hubs.entries()) {
      for (const auto [target, rest] : buckets_[bucket_of_[hub]]) {
        row[target] = std::min(row[target], cost + rest);
      }
    }
  }

 private:
  struct Target {
    std::size_t number;
    double cost;
  };

  /// This holds the index in `buckets_` of each hub's list of targets. List 0 is always empty.
  PageArray<std::uint32_t> bucket_of_;
  std::vector<std::vector<Target>> buckets_;
};

/// Fills `table`: gives `tabulator` each open target, and then has it fill the row of each open
/// start.
template <class Tabulator>
void fill_table(Tabulator& tabulator, const MoveGraph& graph, const CostTable& table,
                const Job& job) {
  for (std::size_t number = 0; number < table.to.size(); ++number) {
    if (graph.open().test(table.to[number])) {
      tabulator.add_target(number, table.to[number]);
    }
  }
  for (std::size_t number = 0; number < table.from.size(); ++number) {
    job.report(static_cast<double>(number) / static_cast<double>(table.from.size()));
    if (graph.open().test(table.from[number])) {
      tabulator.fill(table.from[number], table.row(number));
    }
  }
}

}  // namespace gridpath::hub
