// Jump point search (Harabor and Grastien, 2011 and 2014) follows only the canonical one of all
// equally short paths, and queues only the jump points, where that path bends around a corner. It
// finds shortest paths, quickly where most of the map has one cost.

#include "algorithms/jps/jps.hpp"

#include "algorithms/astar/solvers.hpp"
#include "algorithms/common/entries.hpp"
#include "algorithms/jps/jump_search.hpp"
#include "algorithms/jps/mixed_search.hpp"
#include "algorithms/jps/odd_cells.hpp"
#include "algorithms/jps/scanned_jumps.hpp"
#include "algorithms/jps/stop_map.hpp"
#include "algorithms/jps/terrain_jump_search.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "search/online_index.hpp"

namespace gridpath {
namespace {

/// Returns the solver for the maps and the rules on which jumps do not pay.
std::unique_ptr<Solver> make_jps_fallback(const OnlineIndex& index) {
  return make_astar_solver(index, {tightest_heuristic(index.graph().connectivity())});
}

/// This index holds what jump point search needs to know of the walls.
class JpsIndex : public OnlineIndex {
 public:
  JpsIndex(const Grid& grid, Rules rules)
      : OnlineIndex(grid, rules), stops_(StopMap::for_all_directions(graph().open())) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    if (!graph().has_diagonals()) {
      return std::make_unique<JumpSearch<FourWayJumps>>(*this, FourWayJumps(graph(), stops_));
    }
    if (graph().cuts_corners()) {
      return std::make_unique<JumpSearch<CornerCuttingJumps>>(*this,
                                                              CornerCuttingJumps(graph(), stops_));
    }
    return std::make_unique<JumpSearch<EightWayJumps>>(*this, EightWayJumps(graph(), stops_));
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    for (const Area area : changed) {
      for (const Point cell : update_graph(grid, area)) {
        for (StopMap& stops : stops_) {
          stops.set_wall(cell, !graph().open().test(cell));
        }
      }
    }
  }

 protected:
  [[nodiscard]] std::size_t table_bytes() const override { return bytes_of(stops_); }

 private:
  StopMaps stops_;
};

/// This index adds the odd cells of a map with terrain costs.
class TerrainJpsIndex final : public JpsIndex {
 public:
  TerrainJpsIndex(const Grid& grid, Rules rules) : JpsIndex(grid, rules), tables_(graph()) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    if (has_diagonal_cost(graph().rules())) {
      return make_jps_fallback(*this);
    }
    return make_mixed_search(*this, tables_,
                             {.plain = JpsIndex::make_solver(),
                              .terrain = make_terrain_jump_search(*this, tables_),
                              .fallback = make_jps_fallback(*this)});
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    JpsIndex::update(grid, changed);
    for (const Area area : changed) {
      tables_.steps.update(tables_.cells.update(graph().affected_by(area)));
    }
    tables_.routes.update();
  }

  [[nodiscard]] bool is_outgrown() const override { return !tables_.cells.are_few(); }

 private:
  [[nodiscard]] std::size_t table_bytes() const override {
    return JpsIndex::table_bytes() + tables_.cells.bytes() + tables_.steps.bytes() +
           tables_.routes.bytes();
  }

  TerrainTables tables_;
};

void configure(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job&) -> std::unique_ptr<Index> {
    if (grid.has_costs() || adds_costs(rules)) {
      return std::make_unique<TerrainJpsIndex>(grid, rules);
    }
    return std::make_unique<JpsIndex>(grid, rules);
  };
}

}  // namespace

bool suits_jump_points(const Grid& grid, Rules rules) {
  if (adds_costs(rules) || !grid.has_costs()) {
    return !adds_costs(rules);
  }
  const BitMatrix free_cells(grid.extent(), grid.costs().free_flags());
  return OddCells(free_cells, grid.costs()).are_few();
}

Algorithm jps_algorithm() {
  return {.name = "jps",
          .summary = "jump point search; shortest, with no index to build",
          .support = on_terrain(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .configure = configure};
}

}  // namespace gridpath
