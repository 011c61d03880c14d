#pragma once

#include "algorithms/jps/cheap_routes.hpp"
#include "algorithms/jps/odd_cells.hpp"
#include "algorithms/jps/odd_steps.hpp"

namespace gridpath {

/// Holds what jump point search needs to know of a map's costs. Its parts point to each other, so
/// it must not be moved.
struct TerrainTables {
  explicit TerrainTables(const MoveGraph& graph)
      : cells(graph.open(), graph.cell_costs()), steps(graph, cells), routes(graph, cells) {}

  OddCells cells;
  OddSteps steps;
  CheapRoutes routes;
};

}  // namespace gridpath
