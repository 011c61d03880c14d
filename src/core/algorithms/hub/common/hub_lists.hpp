#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/move_graph.hpp"
#include "search/cost_table.hpp"
#include "support/job.hpp"
#include "support/page_array.hpp"

// For tables of costs, from either kind of labels (Knopp and others, 2007).

namespace gridpath::hub {

/// One end's least cost to or from each of its hubs.
class HubList {
 public:
  struct Entry {
    std::uint32_t hub;
    double cost;
  };

  explicit HubList(std::size_t hubs) : places_(hubs) {}

  void clear() { entries_.clear(); }
  void offer(std::uint32_t hub, double cost) {
    if (const std::uint32_t place = places_[hub];
        place < entries_.size() && entries_[place].hub == hub) {
      entries_[place].cost = std::min(entries_[place].cost, cost);
    } else {
      places_[hub] = static_cast<std::uint32_t>(entries_.size());
      entries_.push_back({hub, cost});
    }
  }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  /// Believed only if the entry agrees, so it needs no clearing.
  PageArray<std::uint32_t> places_;
};

/// For each hub, the targets that have it. A pair then takes a step for each hub that it shares.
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

  /// Lowers each target's cost to that of its best way from these hubs.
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

  /// The first bucket stays empty.
  PageArray<std::uint32_t> bucket_of_;
  std::vector<std::vector<Target>> buckets_;
};

/// Gives a tabulator each open target, and then has it fill the row of each open start.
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
