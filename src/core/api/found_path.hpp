#pragma once

#include <span>
#include <string>
#include <vector>

#include "grid/move_graph.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Holds a query's path, and gives it as cells, turning points or points of the plane. It is a
/// copy, since the solver would otherwise trace it later, on a map that may have changed.
class FoundPath {
 public:
  void clear();
  /// Copies the solver's path. A plugin's malformed path costs NaN, and is kept as it was given.
  void take(Solver& solver);
  /// Copies a repaired path from its turning `points`, and computes its cost on the solver's map.
  void take(const Solver& solver, std::span<const Point> points);
  /// Replaces parts of the path with straight segments, but keeps the waypoints `via` on it.
  void smooth(const MoveGraph& graph, std::span<const Point> via);

  [[nodiscard]] const std::vector<Point>& cells();
  [[nodiscard]] const std::vector<Point>& turns();
  [[nodiscard]] const std::vector<PlanePoint>& plane_points();
  [[nodiscard]] const std::vector<std::size_t>& links() const { return links_; }
  [[nodiscard]] const std::vector<std::size_t>& links_in_turns();
  [[nodiscard]] std::size_t blocked_cells() const { return blocked_cells_; }
  [[nodiscard]] std::string directions() const;
  /// Returns the last point of the path, which must not be empty.
  [[nodiscard]] Point end() const { return packed_turns_.view().back(); }
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] std::size_t steps() const;
  [[nodiscard]] bool is_any_angle() const { return is_any_angle_; }
  [[nodiscard]] bool is_in_plane() const { return is_in_plane_; }

 private:
  [[nodiscard]] PathView packed_cells();
  /// Notes where the path in `packed_turns_` takes links, and how far it starts in a wall.
  void note_steps(const MoveGraph& graph);
  /// Returns the heading of the step from this place of the path, or nothing for a link.
  [[nodiscard]] std::optional<Direction> heading_at(std::size_t place) const;
  /// Fills in `turns_` and `links_in_turns_` for a graph that is not regular.
  void find_turns();
  const std::vector<Point>& unpacked(PathView path, std::vector<Point>& points) const;

  /// This is set if the graph is not regular. `packed_turns_` then lists every cell.
  const MoveGraph* irregular_graph_ = nullptr;
  std::vector<std::size_t> links_;
  std::vector<std::size_t> links_in_turns_;
  std::size_t blocked_cells_ = 0;
  Path packed_turns_;
  Path packed_cells_;
  Path taut_leg_;
  double cost_ = 0;
  bool is_any_angle_ = false;
  /// True if the path joins cell corners or centres. `packed_turns_` then has doubled coordinates.
  bool is_in_plane_ = false;
  std::vector<PlanePoint> plane_points_;
  std::vector<Point> cells_;
  std::vector<Point> turns_;
};

}  // namespace gridpath
