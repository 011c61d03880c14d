#include "api/found_path.hpp"

#include <algorithm>
#include <cmath>

#include "grid/move_graph.hpp"
#include "grid/path.hpp"
#include "search/any_angle_path.hpp"
#include "search/fill_cells.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {

const std::vector<Point>& FoundPath::unpacked(PathView path, std::vector<Point>& points) const {
  if (points.empty()) {
    points.assign(path.begin(), path.end());
    if (is_in_plane_) {
      std::ranges::transform(points, points.begin(), cell_at);
    }
  }
  return points;
}

void FoundPath::clear() {
  packed_turns_.clear();
  packed_cells_.clear();
  cells_.clear();
  turns_.clear();
  cost_ = 0;
  is_any_angle_ = is_in_plane_ = false;
  plane_points_.clear();
}

void FoundPath::take(Solver& solver) {
  cost_ = solver.cost();
  is_any_angle_ = solver.is_any_angle();
  is_in_plane_ = solver.is_in_plane();
  packed_turns_.assign(solver.path(PathForm::turns));
  if (std::isnan(cost_)) {
    packed_cells_.assign(solver.path(PathForm::cells));
  }
}

void FoundPath::take(const Solver& solver, std::span<const Point> points) {
  is_any_angle_ = solver.is_any_angle();
  is_in_plane_ = solver.is_in_plane();
  for (const Point point : points) {
    is_any_angle_ ? packed_turns_.push_back(point) : packed_turns_.add_leg_to(point);
  }
  cost_ = is_any_angle_ ? euclidean_length(packed_turns_.view()) / (is_in_plane_ ? 2 : 1)
                        : solver.graph().cost_of(packed_turns_.view());
}

void FoundPath::smooth(const MoveGraph& graph, std::span<const Point> via) {
  if (packed_turns_.size() == 0 || std::isnan(cost_) || is_in_plane_) {
    return;
  }
  if (is_any_angle_) {
    packed_cells_.assign(packed_turns_.view());
  }
  PathView rest = is_any_angle_ ? packed_cells_.view() : packed_cells();
  packed_turns_.assign(rest.first(1));
  for (std::size_t leg = 0; leg <= via.size(); ++leg) {
    const auto end =
        leg < via.size() ? std::find(rest.begin(), rest.end() - 1, pack(via[leg])) : rest.end() - 1;
    smooth_path(graph, {rest.begin(), end + 1}, taut_leg_);
    for (const Point bend : taut_leg_.view().subspan(1)) {
      packed_turns_.push_back(bend);
    }
    rest = {end, rest.end()};
  }
  cost_ = any_angle_cost(graph, packed_turns_.view());
  is_any_angle_ = true;
  cells_.clear();
  turns_.clear();
  plane_points_.clear();
}

PathView FoundPath::packed_cells() {
  if (is_any_angle_ || packed_turns_.size() == 0) {
    return packed_turns_.view();
  }
  if (packed_cells_.size() == 0) {
    fill_cells(packed_turns_.view(), packed_cells_);
  }
  return packed_cells_.view();
}

const std::vector<Point>& FoundPath::cells() { return unpacked(packed_cells(), cells_); }

const std::vector<Point>& FoundPath::turns() { return unpacked(packed_turns_.view(), turns_); }

const std::vector<PlanePoint>& FoundPath::plane_points() {
  if (plane_points_.empty()) {
    for (const Point point : packed_turns_.view()) {
      plane_points_.push_back(
          in_cells(is_in_plane_ ? point : half_cell_point(point, Anchor::centre)));
    }
  }
  return plane_points_;
}

std::size_t FoundPath::steps() const {
  return count_steps(packed_turns_.view(), is_any_angle_ ? PathForm::any_angle : PathForm::turns);
}

std::string FoundPath::directions() const {
  const PathView points = is_any_angle_ ? PathView() : packed_turns_.view();
  std::string text;
  for (std::size_t leg = 1; leg < points.size(); ++leg) {
    const Point offset = Point(points[leg]) - points[leg - 1];
    text += concat(leg > 1 ? " " : "", longer_side(offset), name_of(direction_of(offset)));
  }
  return text;
}

}  // namespace gridpath
