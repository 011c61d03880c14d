#include "api/found_path.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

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
  irregular_graph_ = nullptr;
  links_.clear();
  links_in_turns_.clear();
  blocked_cells_ = 0;
}

void FoundPath::note_steps(const MoveGraph& graph) {
  irregular_graph_ = graph.is_regular() ? nullptr : &graph;
  const PathView points = packed_turns_.view();
  if (!is_any_angle_ && !graph.open().test(points.front())) {
    const PathView cells = packed_cells();
    blocked_cells_ =
        std::ranges::find_if(cells, [&](Point cell) { return graph.open().test(cell); }) -
        cells.begin();
  }
  if (graph.links() == nullptr) {
    return;
  }
  for (std::size_t place = blocked_cells_; place + 1 < points.size(); ++place) {
    if (graph.has_extra_steps(graph.extent().index_of(points[place])) &&
        graph.links()->cost(points[place], points[place + 1])) {
      links_.push_back(place);
    }
  }
}

std::optional<Direction> FoundPath::heading_at(std::size_t place) const {
  const PathView cells = packed_turns_.view();
  return std::ranges::binary_search(links_, place)
             ? std::nullopt
             : irregular_graph_->lattice().heading_between(cells[place], cells[place + 1]);
}

void FoundPath::find_turns() {
  const PathView cells = packed_turns_.view();
  const MoveGraph& graph = *irregular_graph_;
  // Returns nothing for a step that must be a leg of its own.
  const auto run_heading = [&](std::size_t place) {
    const std::optional<Direction> heading = heading_at(place);
    const Point from = cells[place];
    return heading && from + graph.lattice().offset(from, *heading) == cells[place + 1]
               ? heading
               : std::nullopt;
  };
  const auto reads_as_one_step = [&](Point from, Point to) {
    return graph.lattice().heading_between(from, to) ||
           (graph.links() != nullptr && graph.links()->cost(from, to).value_or(wall) < wall);
  };
  turns_.assign(1, cells.front());
  for (std::size_t first = 0, last = 1; last < cells.size(); first = last++) {
    const std::optional<Direction> heading = run_heading(first);
    while (heading && last + 1 < cells.size() && run_heading(last) == heading) {
      ++last;
    }
    while (last > first + 1 && reads_as_one_step(cells[first], cells[last])) {
      turns_.push_back(cells[++first]);
    }
    if (!heading_at(first)) {
      links_in_turns_.push_back(turns_.size() - 1);
    }
    turns_.push_back(cells[last]);
  }
}

void FoundPath::take(Solver& solver) {
  cost_ = solver.cost();
  is_any_angle_ = solver.is_any_angle();
  is_in_plane_ = solver.is_in_plane();
  packed_turns_.assign(solver.path(PathForm::turns));
  if (std::isnan(cost_)) {
    packed_cells_.assign(solver.path(PathForm::cells));
  } else {
    note_steps(solver.graph());
  }
}

void FoundPath::take(const Solver& solver, std::span<const Point> points) {
  is_any_angle_ = solver.is_any_angle();
  is_in_plane_ = solver.is_in_plane();
  for (const Point point : points) {
    is_any_angle_ ? packed_turns_.push_back(point) : solver.graph().extend(packed_turns_, point);
  }
  cost_ = is_any_angle_ ? euclidean_length(packed_turns_.view()) / (is_in_plane_ ? 2 : 1)
                        : solver.graph().cost_of(packed_turns_.view());
  note_steps(solver.graph());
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
  if (is_any_angle_ || irregular_graph_ != nullptr || packed_turns_.size() == 0) {
    return packed_turns_.view();
  }
  if (packed_cells_.size() == 0) {
    fill_cells(packed_turns_.view(), packed_cells_);
  }
  return packed_cells_.view();
}

const std::vector<Point>& FoundPath::cells() { return unpacked(packed_cells(), cells_); }

const std::vector<Point>& FoundPath::turns() {
  if (irregular_graph_ != nullptr && turns_.empty()) {
    find_turns();
  }
  return unpacked(packed_turns_.view(), turns_);
}

const std::vector<std::size_t>& FoundPath::links_in_turns() {
  std::ignore = turns();
  return links_in_turns_;
}

const std::vector<PlanePoint>& FoundPath::plane_points() {
  if (plane_points_.empty()) {
    if (is_in_plane_) {
      std::ranges::transform(packed_turns_.view(), std::back_inserter(plane_points_), in_cells);
    }
    for (const Point cell : is_in_plane_ ? std::span<const Point>() : std::span(turns())) {
      plane_points_.push_back(in_cells(half_cell_point(cell, Anchor::centre)));
    }
  }
  return plane_points_;
}

std::size_t FoundPath::steps() const {
  const PathForm on_cells = irregular_graph_ == nullptr ? PathForm::turns : PathForm::cells;
  return count_steps(packed_turns_.view(), is_any_angle_ ? PathForm::any_angle : on_cells);
}

std::string FoundPath::directions() const {
  const PathView points = is_any_angle_ ? PathView() : packed_turns_.view();
  std::string text;
  for (std::size_t leg = 1; leg < points.size(); ++leg) {
    text += leg > 1 ? " " : "";
    if (irregular_graph_ == nullptr) {
      const Point offset = Point(points[leg]) - points[leg - 1];
      text += concat(longer_side(offset), name_of(direction_of(offset)));
    } else if (const std::optional<Direction> heading = heading_at(leg - 1)) {
      const std::size_t first = leg;
      while (leg + 1 < points.size() && heading_at(leg) == heading) {
        ++leg;
      }
      text += concat(leg + 1 - first, name_of(*heading));
    } else {
      text += "@" + to_string(points[leg]);
    }
  }
  return text;
}

}  // namespace gridpath
