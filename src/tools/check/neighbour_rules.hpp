#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "grid/extent.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// These are the eight points of the compass. A step's heading is one of them.
inline constexpr std::array<Point, 8> compass{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// States which cells are neighbours under `Rules::topology` and `Rules::wrap`, for the checker. It
/// shares no logic with `Lattice`.
class NeighbourRules {
 public:
  NeighbourRules(Extent map, Rules rules)
      : map_(map),
        topology_(rules.topology),
        wraps_x_((rules.wrap == Wrap::x || rules.wrap == Wrap::xy) && map.width > 2),
        wraps_y_((rules.wrap == Wrap::y || rules.wrap == Wrap::xy) && map.height > 2) {}

  /// Returns the cell that touches `cell` in this heading, if there is one.
  [[nodiscard]] std::optional<Point> toward(Point cell, Point heading) const {
    const std::optional<Point> offset = offset_toward(cell, heading);
    if (!offset) {
      return std::nullopt;
    }
    const auto [x, y] = cell + *offset;
    const Point next{wraps_x_ ? (x + map_.width) % map_.width : x,
                     wraps_y_ ? (y + map_.height) % map_.height : y};
    return map_.contains(next) ? std::optional(next) : std::nullopt;
  }

  /// Returns the heading from a cell to one that touches it, or nothing if they do not touch.
  [[nodiscard]] std::optional<Point> heading(Point from, Point to) const {
    for (const Point each : compass) {
      if (toward(from, each) == to) {
        return each;
      }
    }
    return std::nullopt;
  }

  /// True if cells that touch in this heading share a corner, and no edge.
  [[nodiscard]] bool crosses_corner(Point heading) const {
    const bool is_oblique = heading.x != 0 && heading.y != 0;
    return topology_ == Topology::square ? is_oblique : is_staggered(topology_) && !is_oblique;
  }

  /// Returns the two cells that also touch the corner which a step crosses.
  [[nodiscard]] std::array<std::optional<Point>, 2> sides(Point from, Point heading) const {
    const Point across{-heading.y, heading.x};
    return {toward(from, sign(heading + across)), toward(from, sign(heading - across))};
  }

  /// Returns a cell's centre in the plane, where two cells side by side in a line are 1 apart.
  [[nodiscard]] PlanePoint centre(Point cell) const {
    if (topology_ == Topology::square) {
      return {1.0 * cell.x, 1.0 * cell.y};
    }
    const double pitch = is_staggered(topology_) ? 0.5 : std::sqrt(0.75);
    return shifts_rows(topology_) ? PlanePoint{cell.x + (0.5 * shift_of(cell.y)), cell.y * pitch}
                                  : PlanePoint{cell.x * pitch, cell.y + (0.5 * shift_of(cell.x))};
  }

  /// Returns the length of the straight line between two cells' centres, by the shortest way round.
  [[nodiscard]] double distance(Point from, Point to) const {
    double least = wall;
    for (int x = wraps_x_ ? -1 : 0; x <= (wraps_x_ ? 1 : 0); ++x) {
      for (int y = wraps_y_ ? -1 : 0; y <= (wraps_y_ ? 1 : 0); ++y) {
        const PlanePoint end = centre(to + Point{x * map_.width, y * map_.height});
        least = std::min(least, std::hypot(end.x - centre(from).x, end.y - centre(from).y));
      }
    }
    return least;
  }

 private:
  [[nodiscard]] int shift_of(int line) const {
    return (line % 2 != 0) == shifts_odd_lines(topology_) ? 1 : 0;
  }

  [[nodiscard]] std::optional<Point> offset_toward(Point cell, Point heading) const {
    if (topology_ == Topology::square) {
      return heading;
    }
    // Shifted columns are shifted rows with x and y exchanged.
    const auto turn = [this](Point point) {
      return shifts_rows(topology_) ? point : Point{point.y, point.x};
    };
    const auto [along, across] = turn(heading);
    if (across == 0) {
      return heading;
    }
    if (along == 0) {
      return is_staggered(topology_) ? std::optional(heading * 2) : std::nullopt;
    }
    return turn({shift_of(turn(cell).y) - (along < 0 ? 1 : 0), across});
  }

  Extent map_;
  Topology topology_;
  bool wraps_x_;
  bool wraps_y_;
};

}  // namespace gridpath
