#pragma once

#include <functional>
#include <utility>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/live_regions.hpp"
#include "search/index.hpp"

namespace gridpath {

/// This index precomputes only the legal moves and which cells are connected, as A* needs no more.
class OnlineIndex : public Index {
 public:
  OnlineIndex(const Grid& grid, Rules rules) : graph_(grid, rules), regions_(graph_) {}

  [[nodiscard]] const MoveGraph& graph() const final { return graph_; }
  [[nodiscard]] const LiveRegions& regions() const { return regions_; }
  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return graph_.bytes() + regions_.bytes() + table_bytes();
  }

  void refresh(const Job&) override {
    regions_.refresh();
    graph_.refresh_cheapest_cost();
  }

  void drop_regions() final { regions_.drop(); }

 protected:
  /// Updates the graph and the regions, and returns the cells that have opened or closed.
  std::span<const Point> update_graph(const Grid& grid, Area changed) {
    const std::span flipped = graph_.update(grid, changed);
    regions_.update(flipped);
    return flipped;
  }

 private:
  [[nodiscard]] virtual std::size_t table_bytes() const { return 0; }

  MoveGraph graph_;
  LiveRegions regions_;
};

}  // namespace gridpath
