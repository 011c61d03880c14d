#include "formats/tiled/lattice_shapes.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath::tiled {
namespace {

/// Each pair of neighbours is looked at once, from the cell for which it lies in these headings.
constexpr DirectionSet forward_headings = DirectionSet::of(east, south_east, south, south_west);

/// Returns twice the area of a triangle, which is positive if its corners run clockwise on screen.
double signed_area(PlanePoint a, PlanePoint b, PlanePoint c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

bool segments_cross(PlanePoint a, PlanePoint b, PlanePoint c, PlanePoint d) {
  return (signed_area(a, b, c) > 0) != (signed_area(a, b, d) > 0) &&
         (signed_area(c, d, a) > 0) != (signed_area(c, d, b) > 0);
}

bool is_inside(PlanePoint point, std::span<const PlanePoint> polygon) {
  bool inside = false;
  PlanePoint from = polygon.back();
  for (const PlanePoint to : polygon) {
    inside ^= (from.y < point.y) != (to.y < point.y) && x_on_line(from, to, point.y) < point.x;
    from = to;
  }
  return inside;
}

}  // namespace

LatticeShapes::LatticeShapes(LayerStack& stack, OutlineFiller& filler, Topology topology,
                             double side_share)
    : stack_(&stack),
      filler_(&filler),
      lattice_(stack.extent(), {.topology = topology}),
      shifts_rows_(shifts_rows(topology)) {
  const double tip = 1 - (side_share / 2);
  const double shoulder = side_share / 2;
  corners_ = {{0, -tip}, {0.5, -shoulder}, {0.5, shoulder},
              {0, tip},  {-0.5, shoulder}, {-0.5, -shoulder}};
  for (PlanePoint& corner : corners_) {
    // The cell shrinks a little, so that a shape which only touches its edge stays outside.
    const double scale = 1 - (4 * cell_tolerance);
    corner = shifts_rows_ ? PlanePoint{corner.x * scale, corner.y * scale}
                          : PlanePoint{-corner.y * scale, corner.x * scale};
  }
  corners_.erase(std::unique(corners_.begin(), corners_.end()), corners_.end());
}

PlanePoint LatticeShapes::centre_of(Point cell) const {
  const Point position = lattice_.position(cell);
  const double shrink = is_square() ? 1 : 0.5;
  return {0.5 + (position.x * (shifts_rows_ ? shrink : 1)),
          0.5 + (position.y * (shifts_rows_ ? 1 : shrink))};
}

template <class Visit>
void LatticeShapes::for_each_cell_near(PlanePoint from, PlanePoint to, Visit visit) {
  constexpr double reach = 3;
  const auto [width, height] = stack_->extent();
  const int end = clamped(std::max(from.y, to.y) + reach, 0, height);
  for (int y = clamped(std::min(from.y, to.y) - reach, 0, height); y < end; ++y) {
    const auto [left, right] =
        x_range_within(from, to, y - reach, y + reach).value_or(std::pair(from.x, from.x));
    const int first = clamped(left - reach, 0, width);
    const int last = clamped(right + reach, 0, width);
    filler_->count_work(1 + last - first);
    for (int x = first; x < last; ++x) {
      visit(Point{x, y});
    }
  }
}

bool LatticeShapes::note_crossings(Point cell, PlanePoint from, PlanePoint to) {
  // Centres are moved a little, so that a line through one leaves its cell on one side.
  const auto end_at = [this](Point end) {
    const PlanePoint centre = centre_of(end);
    return PlanePoint{centre.x + (3.1 * cell_tolerance), centre.y + (1.3 * cell_tolerance)};
  };
  constexpr double bend = 20 * cell_tolerance;
  std::array<DirectionSet, 2>& crossed = crossed_[stack_->extent().index_of(cell)];
  bool has_crossed = false;
  for (const Direction heading : lattice_.headings() & forward_headings) {
    const std::optional<Point> next = lattice_.neighbour(cell, heading);
    const PlanePoint first = end_at(cell);
    const PlanePoint last = end_at(next.value_or(cell));
    for (std::size_t side = 0; next && side < crossed.size(); ++side) {
      const double aside = !lattice_.is_corner_step(heading) ? 0 : (side == 0 ? bend : -bend);
      const PlanePoint middle{((first.x + last.x) / 2) + (aside * (last.y - first.y)),
                              ((first.y + last.y) / 2) - (aside * (last.x - first.x))};
      if (segments_cross(first, middle, from, to) || segments_cross(middle, last, from, to)) {
        if (crossed[0].empty() && crossed[1].empty()) {
          cells_with_crossings_.push_back(cell);
        }
        crossed[side].add(heading);
        has_crossed = true;
      }
    }
  }
  return has_crossed;
}

bool LatticeShapes::add_line(const Outline& line) {
  if (crossed_.size() == 0) {
    crossed_ = PageArray<std::array<DirectionSet, 2>>(stack_->extent().cell_count());
  }
  bool has_crossed = false;
  for (std::size_t corner = 1; corner < line.corners.size(); ++corner) {
    const PlanePoint from = line.corners[corner - 1];
    const PlanePoint to = line.corners[corner];
    for_each_cell_near(from, to,
                       [&](Point cell) { has_crossed |= note_crossings(cell, from, to); });
  }
  return has_crossed;
}

/// This is the clipping of Cyrus and Beck (1978), against each edge of the cell.
bool LatticeShapes::reaches_into(Point cell, PlanePoint from, PlanePoint to) const {
  const PlanePoint centre = centre_of(cell);
  double enters = 0;
  double leaves = 1;
  PlanePoint before = corners_.back();
  for (const PlanePoint corner : corners_) {
    const double first = signed_area(before, corner, {from.x - centre.x, from.y - centre.y});
    const double last = signed_area(before, corner, {to.x - centre.x, to.y - centre.y});
    if (first < 0 && last < 0) {
      return false;
    }
    enters = first < 0 ? std::max(enters, first / (first - last)) : enters;
    leaves = last < 0 ? std::min(leaves, first / (first - last)) : leaves;
    before = corner;
  }
  return enters <= leaves;
}

bool LatticeShapes::fill(const Outline& outline, double cost) {
  const std::vector<PlanePoint>& corners = outline.corners;
  if (corners.empty()) {
    return false;
  }
  bool has_reached = outline.is_line && cost == wall && add_line(outline);
  const auto lay_if = [&](bool is_reached, Point cell) {
    if (is_reached) {
      stack_->lay(cell, cost);
      has_reached = true;
    }
  };
  PlanePoint from = outline.is_line ? corners.front() : corners.back();
  for (const PlanePoint to : corners) {
    for_each_cell_near(from, to, [&](Point cell) { lay_if(reaches_into(cell, from, to), cell); });
    from = to;
  }
  if (!outline.is_line) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &PlanePoint::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &PlanePoint::y);
    const auto [width, height] = stack_->extent();
    const Area box{{clamped(left.x - 1, 0, width), clamped(top.y - 1, 0, height)},
                   {clamped(right.x + 1, 0, width), clamped(bottom.y + 1, 0, height)}};
    filler_->count_work(box.extent().cell_count() * (1 + (corners.size() / 16)));
    for_each_point(box, [&](Point cell) { lay_if(is_inside(centre_of(cell), corners), cell); });
  }
  return has_reached;
}

std::vector<Link> LatticeShapes::fences() const {
  std::vector<Link> links;
  for (const Point cell : cells_with_crossings_) {
    const auto [if_left, if_right] = crossed_[stack_->extent().index_of(cell)];
    for (const Direction heading : if_left& if_right) {
      links.push_back({cell, cell + lattice_.offset(cell, heading), wall, true});
    }
  }
  return links;
}

std::size_t LatticeShapes::close_gaps() {
  // Closing the steps across edges closes most of those across corners too, so they come first.
  std::size_t pairs = 0;
  for (const bool across_corners : {false, true}) {
    std::vector<Link> open = fences();
    std::erase_if(open, [&](const Link& fence) {
      const Direction heading = lattice_.heading_between(fence.from, fence.to).value_or(north);
      return lattice_.is_corner_step(heading) != across_corners || stack_->is_wall(fence.from) ||
             stack_->is_wall(fence.to);
    });
    for (const Link& fence : open) {
      stack_->lay(fence.from, wall);
      stack_->lay(fence.to, wall);
    }
    pairs += open.size();
  }
  return pairs;
}

}  // namespace gridpath::tiled
