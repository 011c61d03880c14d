#pragma once

#include <functional>
#include <utility>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/regions.hpp"
#include "gridpath/search/index.hpp"

namespace gridpath {

/// The index of a search that needs only the legal moves and the region numbers.
class OnlineIndex : public Index {
 public:
  OnlineIndex(const Grid& grid, Rules rules) : graph_(grid, rules), regions_(graph_) {}

  [[nodiscard]] const MoveGraph& graph() const { return graph_; }
  [[nodiscard]] const Regions& regions() const { return regions_; }
  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return graph_.bytes() + regions_.bytes() + table_bytes();
  }

  void refresh() override {
    if (regions_.is_stale()) {
      regions_ = Regions(graph_);
      graph_.refresh_cheapest_cost();
    }
  }

 protected:
  /// For a derived index that can update. Returns the area in which open cells may have changed.
  Area update_graph(const Grid& grid, Area changed) {
    const Area refitted = graph_.update(grid, changed);
    regions_.mark_stale();
    return refitted;
  }

 private:
  /// What a derived index holds besides.
  [[nodiscard]] virtual std::size_t table_bytes() const { return 0; }

  MoveGraph graph_;
  Regions regions_;
};

}  // namespace gridpath
