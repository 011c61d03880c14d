#include "gridpath/world/reserve/pibt.hpp"

namespace gridpath {

std::optional<std::vector<Point>> Pibt::next_cells(std::span<const Point> cells,
                                                   const Wishes& wishes,
                                                   std::span<const std::size_t> order,
                                                   std::span<const Point> forced) {
  traffic_.reset(cells);
  for (std::size_t place = 0; place < forced.size(); ++place) {
    if (!traffic_.is_clear(order[place], forced[place])) {
      return std::nullopt;
    }
    traffic_.decide(order[place], forced[place]);
  }
  for (const std::size_t unit : order) {
    if (!traffic_.has_decided(unit)) {
      move(unit, wishes);
    }
  }
  return traffic_.is_sound() ? std::optional(traffic_.next()) : std::nullopt;
}

bool Pibt::move(std::size_t unit, const Wishes& wishes) {
  for (const Point to : wishes[unit]) {
    if (traffic_.is_clear(unit, to)) {
      traffic_.decide(unit, to);
      if (clear_out(unit, to, wishes)) {
        return true;
      }
      traffic_.undo(unit);
    }
  }
  traffic_.decide(unit, traffic_.now()[unit]);
  return false;
}

bool Pibt::clear_out(std::size_t unit, Point to, const Wishes& wishes) {
  for (std::size_t other = traffic_.undecided_at(unit, to); other != Traffic::nobody;
       other = traffic_.undecided_at(unit, to)) {
    if (!move(other, wishes)) {
      return false;
    }
  }
  return true;
}

}  // namespace gridpath
