#include "grid/lattice.hpp"

#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Returns the period of an axis that is to wrap, which has this many `lines`, such as "rows".
/// `alternates` says that every second line is shifted.
int period_of(int count, std::string_view lines, bool alternates, Topology topology) {
  if (topology == Topology::square) {
    return count > 2 ? count : 0;  // Fewer lines are each other's neighbours anyway.
  }
  const int least = alternates ? (is_staggered(topology) ? 6 : 4) : 3;
  if (count < least || (alternates && count % 2 != 0)) {
    throw Error(concat("under the topology ", name_of(topology), ", the edges meet only with ",
                       alternates ? "an even number of " : "", least, " or more ", lines,
                       ", and the map has ", count));
  }
  return alternates ? count : 2 * count;
}

}  // namespace

Lattice::Lattice(Extent extent, Rules rules)
    : extent_(extent), topology_(rules.topology), corner_length_(rules.diagonal_cost) {
  if (is_square()) {
    corner_steps_ = diagonal_directions;
  } else if (is_staggered(topology_)) {
    corner_steps_ = straight_directions;
  } else {
    touching_ =
        ~(shifts_rows(topology_) ? DirectionSet::of(north, south) : DirectionSet::of(east, west));
  }
  if (!is_square()) {
    scale_ = shifts_rows(topology_) ? Point{2, 1} : Point{1, 2};
    shifted_parity_ = static_cast<int>(shifts_odd_lines(topology_));
  }
  headings_ = rules.moves == Moves::four ? touching_ & ~corner_steps_ : touching_;
  if (rules.wrap == Wrap::x || rules.wrap == Wrap::xy) {
    period_.x = period_of(extent.width, "columns", scale_.y == 2, topology_);
  }
  if (rules.wrap == Wrap::y || rules.wrap == Wrap::xy) {
    period_.y = period_of(extent.height, "rows", scale_.x == 2, topology_);
  }
  const DirectionSet in_masks = is_square() ? headings_ : headings_ & ~corner_steps_;
  for (const Point cell : {Point{0, 0}, Point{1, 1}}) {
    for (const Direction heading : in_masks) {
      mask_directions_[static_cast<std::size_t>(is_shifted(cell))].add(
          direction_of(offset(cell, heading)));
    }
  }
}

std::optional<Point> Lattice::neighbour(Point from, Direction heading) const {
  Point to = from + offset(from, heading);
  if (!extent_.contains(to)) {
    to = {period_.x == 0 ? to.x : (to.x + extent_.width) % extent_.width,
          period_.y == 0 ? to.y : (to.y + extent_.height) % extent_.height};
  }
  return extent_.contains(to) ? std::optional(to) : std::nullopt;
}

std::optional<Direction> Lattice::heading_between(Point from, Point to) const {
  const auto shorter_way = [](int apart, int period) {
    return period != 0 && 2 * std::abs(apart) > period ? -apart : apart;
  };
  const Point apart = position(to) - position(from);
  const Direction heading =
      direction_of({shorter_way(apart.x, period_.x), shorter_way(apart.y, period_.y)});
  return headings_.has(heading) && neighbour(from, heading) == to ? std::optional(heading)
                                                                  : std::nullopt;
}

DirectionSet Lattice::extra_headings(Point from) const {
  DirectionSet extra = is_square() ? DirectionSet() : headings_ & corner_steps_;
  const bool is_at_edge = (period_.x != 0 && (from.x == 0 || from.x == extent_.width - 1)) ||
                          (period_.y != 0 && (from.y == 0 || from.y == extent_.height - 1));
  for (const Direction heading : is_at_edge ? headings_ : DirectionSet()) {
    if (!extent_.contains(from + offset(from, heading))) {
      extra.add(heading);
    }
  }
  return extra;
}

double Lattice::distance(Point from, Point to) const {
  const Point steps = steps_between(from, to);
  const double diagonal = (headings_ & corner_steps_).empty() ? 2 : corner_length_;
  return longer_side(steps) + ((diagonal - 1) * shorter_side(steps));
}

}  // namespace gridpath
