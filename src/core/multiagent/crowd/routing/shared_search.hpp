#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "multiagent/crowd/state/archive.hpp"
#include "tiles/tile_search.hpp"

namespace gridpath::multiagent {

/// This search runs from one goal against the steps, a tile at a time, and serves all units that
/// are bound there. It heads for the area in which they stand, and resumes for each unit until that
/// one's cost is final. For units all over the map it grows into a whole field.
class SharedSearch {
 public:
  [[nodiscard]] static bool suits(const MoveGraph& graph) {
    return graph.lattice().is_flat_square() && !graph.has_extra_steps();
  }
  /// The graph must not change between `begin` and `forget`.
  explicit SharedSearch(const MoveGraph& graph)
      : graph_(&graph),
        tiles_(graph, Flow::to),
        steps_(PageArray<std::uint32_t>::sparse(graph.extent().cell_count())) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  [[nodiscard]] std::optional<Point> goal() const { return goal_; }
  /// Begins a search from an open cell.
  void begin(Point goal, Area starts);
  void forget() { goal_.reset(); }

  /// Makes `start` the cell whose path is wanted.
  void ask(Point start);
  [[nodiscard]] Status advance(std::uint64_t& budget);
  /// Lists the path that was found, up to its first cell within this many columns and rows of the
  /// goal.
  void write_path(int within, std::vector<PackedPoint>& cells);

  /// The search is not stored but repeated. It must have a goal.
  void archive(Archive& archive);

 private:
  [[nodiscard]] double estimate(Point cell) const;
  void sweep_next();
  [[nodiscard]] Direction best_step(Point from) const;

  const MoveGraph* graph_;
  TileSearch tiles_;
  std::optional<Point> goal_;
  Area starts_;
  Point start_;
  std::uint64_t tiles_swept_ = 0;
  /// These expansions have been done, but have yet to be taken from a budget.
  std::uint64_t owed_ = 0;
  /// For each cell that a path of this search has passed, this holds `stamp_` plus its direction.
  PageArray<std::uint32_t> steps_;
  std::uint32_t stamp_ = 0;
};

}  // namespace gridpath::multiagent
