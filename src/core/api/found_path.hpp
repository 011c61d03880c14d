#pragma once

#include <span>
#include <string>
#include <vector>

#include "grid/move_graph.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// An answer's path in every form. It is copied out of the solver, whose own would have to be
/// traced on a map that may have changed since.
class FoundPath {
 public:
  void clear();
  /// The solver's own. A plugin's malformed path costs NaN, and is kept as it was given.
  void take(Solver& solver);
  /// One that was pieced together from the solver's.
  void take(const Solver& solver, std::span<const Point> points);
  /// It still passes the cells of `via`.
  void smooth(const MoveGraph& graph, std::span<const Point> via);

  [[nodiscard]] const std::vector<Point>& cells();
  [[nodiscard]] const std::vector<Point>& turns();
  [[nodiscard]] const std::vector<PlanePoint>& plane_points();
  [[nodiscard]] std::string directions() const;
  /// For a path that is not empty.
  [[nodiscard]] Point end() const { return packed_turns_.view().back(); }
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] std::size_t steps() const;
  [[nodiscard]] bool is_any_angle() const { return is_any_angle_; }
  [[nodiscard]] bool is_in_plane() const { return is_in_plane_; }

 private:
  [[nodiscard]] PathView packed_cells();
  const std::vector<Point>& unpacked(PathView path, std::vector<Point>& points) const;

  Path packed_turns_;
  Path packed_cells_;
  Path taut_leg_;
  double cost_ = 0;
  bool is_any_angle_ = false;
  /// The packed turns are then spots.
  bool is_in_plane_ = false;
  std::vector<PlanePoint> plane_points_;
  std::vector<Point> cells_;
  std::vector<Point> turns_;
};

}  // namespace gridpath
