#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/direction.hpp"
#include "grid/point.hpp"

namespace gridpath {

enum class PathForm : std::uint8_t {
  cells,      ///< The path lists every cell from start to goal.
  turns,      ///< The path lists both ends, and the cells at which the direction changes.
  any_angle,  ///< The path lists cells whose centres are joined by segments at any angle.
  plane,      ///< The path lists points of the plane, in half cells, joined by segments.
};

constexpr bool is_of_segments(PathForm form) {
  return form == PathForm::any_angle || form == PathForm::plane;
}

using PathView = std::span<const PackedPoint>;

/// Holds a list of points, and keeps its memory from one query to the next.
class Path {
 public:
  [[nodiscard]] PathView view() const { return {points_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void clear() { size_ = 0; }
  void push_back(Point point) {
    make_room(size_ + 1)[size_] = pack(point);
    ++size_;
  }
  void assign(PathView points) {
    std::ranges::copy(points, make_room(points.size()));
    size_ = points.size();
  }
  void reverse() { std::reverse(points_.data(), points_.data() + size_); }

  /// Extends a list of turning points by a straight or diagonal segment to `point`. A segment of no
  /// length adds nothing, and one that carries straight on moves the last point.
  void add_leg_to(Point point);

  /// Returns memory for at least `count` points. The caller writes them and then calls `set_size`.
  PackedPoint* make_room(std::size_t count) {
    if (count > points_.size()) [[unlikely]] {
      points_.resize(2 * count);
    }
    return points_.data();
  }
  void set_size(std::size_t size) { size_ = size; }

 private:
  std::vector<PackedPoint> points_;
  std::size_t size_ = 0;
};

/// Returns the number of single steps along a path, or of segments if the path is at any angle.
std::size_t count_steps(PathView path, PathForm form = PathForm::turns);

double euclidean_length(PathView path);

/// Replaces `turns` with the turning points of a path, which is given as cells or as turns.
void keep_turns(PathView path, Path& turns);

/// Removes from a path's cells each part between two visits to one cell. `visits` is scratch
/// memory.
void cut_loops(Path& cells, std::vector<std::uint64_t>& visits);

/// Returns a cell's centre or top left corner in doubled coordinates, which are whole numbers.
[[nodiscard]] constexpr Point half_cell_point(Point cell, Anchor anchor) {
  return (cell * 2) + (anchor == Anchor::centre ? Point{1, 1} : Point{});
}

/// Returns the cell whose centre or top left corner is `point`, given in doubled coordinates.
[[nodiscard]] constexpr Point cell_at(Point point) { return {point.x / 2, point.y / 2}; }

[[nodiscard]] constexpr PlanePoint in_cells(Point point) { return {point.x / 2.0, point.y / 2.0}; }

/// Returns the length in cells of a path whose points have doubled coordinates.
[[nodiscard]] inline double plane_length(PathView points) { return euclidean_length(points) / 2; }

class Grid;

/// Says where a path must go if it has waypoints or several goals, or may stop near a goal.
struct Itinerary {
  /// The path passes `via` in order, and ends at most `within` cells from any goal.
  std::vector<Point> via;
  std::vector<Point> goals;
  int within = 0;
  /// If this is set, the path may start where the unit has no room on this map. It then crosses as
  /// few such cells as it can, and never goes from a wall's margin into the wall.
  const Grid* leaves_wall_of = nullptr;

  [[nodiscard]] bool has_one_end() const { return goals.size() == 1 && within == 0; }
  [[nodiscard]] bool is_simple() const {
    return via.empty() && has_one_end() && leaves_wall_of == nullptr;
  }
};

/// Fills the empty `turns` with the turning points of the query's path, by walking back from the
/// goal. `arrival_at(cell)` gives the direction of the step by which the search reached a cell.
template <class Arrival>
void trace_back(Query query, Arrival arrival_at, Path& turns) {
  Point heading;
  for (Point at = query.goal; at != query.start; at = at - heading) {
    if (const Point next = step(arrival_at(at)); next != heading) {
      turns.push_back(at);
      heading = next;
    }
  }
  turns.push_back(query.start);
  turns.reverse();
}

/// Fills the empty `cells` with the query's path. `parent_of(cell)` gives the cell before it.
template <class Parent>
void trace_cells(Query query, Parent parent_of, Path& cells) {
  for (Point at = query.goal; at != query.start; at = parent_of(at)) {
    cells.push_back(at);
  }
  cells.push_back(query.start);
  cells.reverse();
}

}  // namespace gridpath
