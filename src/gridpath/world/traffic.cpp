#include "gridpath/world/traffic.hpp"

#include "gridpath/grid/area.hpp"

namespace gridpath {

void Traffic::reset(std::span<const Point> cells) {
  for (std::size_t unit = 0; unit < now_.size(); ++unit) {
    mark(standing_, unit, now_[unit], nobody);
    mark(claims_, unit, next_[unit], nobody);
  }
  now_.assign(cells.begin(), cells.end());
  next_ = now_;
  decided_.assign(now_.size(), false);
  for (std::size_t unit = 0; unit < now_.size(); ++unit) {
    mark(standing_, unit, now_[unit], unit);
  }
}

bool Traffic::is_clear(std::size_t unit, Point to) const {
  const Point heading = to - now_[unit];
  const auto other_leaves = [&](Point cell, Point other_heading) {
    return leaves(cell, other_heading, unit);
  };
  return !any_point_of(square_at(to, sizes_[unit]), [&](Point cell) {
    return claims_[cell] != nobody ||
           (heading != Point{} && swaps_or_crosses(cell - heading, heading, other_leaves));
  });
}

std::size_t Traffic::undecided_at(std::size_t unit, Point to) const {
  std::size_t found = nobody;
  for_each_point(square_at(to, sizes_[unit]), [&](Point cell) {
    if (const std::size_t other = standing_[cell];
        other != nobody && other != unit && !decided_[other]) {
      found = other;
    }
  });
  return found;
}

void Traffic::decide(std::size_t unit, Point to) {
  next_[unit] = to;
  decided_[unit] = true;
  mark(claims_, unit, to, unit);
}

void Traffic::undo(std::size_t unit) {
  for_each_point(square_at(next_[unit], sizes_[unit]), [&](Point cell) {
    if (claims_[cell] == unit) {
      claims_.edit(cell) = nobody;
    }
  });
  next_[unit] = now_[unit];
  decided_[unit] = false;
}

bool Traffic::is_sound() const {
  for (std::size_t unit = 0; unit < now_.size(); ++unit) {
    if (any_point_of(square_at(next_[unit], sizes_[unit]),
                     [&](Point cell) { return claims_[cell] != unit; })) {
      return false;
    }
  }
  return true;
}

bool Traffic::leaves(Point cell, Point heading, std::size_t other_than) const {
  const std::size_t unit = standing_[cell];
  return unit != nobody && unit != other_than && next_[unit] - now_[unit] == heading;
}

void Traffic::mark(TileTable<std::size_t>& table, std::size_t unit, Point at, std::size_t holder) {
  for_each_point(square_at(at, sizes_[unit]), [&](Point cell) { table.edit(cell) = holder; });
}

}  // namespace gridpath
