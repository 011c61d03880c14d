#include "multiagent/crowd/routing/detours.hpp"

#include <algorithm>

#include "multiagent/crowd/errands.hpp"

namespace gridpath::world {
namespace {

constexpr int detour_toll = 8;
constexpr std::uint64_t expansions_for_a_detour = 120;
constexpr std::size_t longest_detour = 12;

}  // namespace

void Detours::review(Allowance& allowance) {
  for (Unit& unit : situation_->free_units()) {
    if (allowance.is_spent()) {
      return;
    }
    if (unit.open_steps() < 2 || situation_->goes_round_units(unit) ||
        unit.request.is_crowded_out || unit.headway.verdict != KnotVerdict::none) {
      continue;
    }
    for (const Point ahead : {unit.route[1], unit.route[2]}) {
      if (is_worth_avoiding(unit, ahead)) {
        if (std::exchange(unit.headway.tried_detour_at, ahead) != ahead) {
          bend(unit, allowance);
        }
        break;
      }
    }
  }
}

bool Detours::is_worth_avoiding(const Unit& unit, Point cell) const {
  return situation_->traffic.standing().find(unit.area_at(cell), [&](UnitId id) {
    const Unit& other = situation_->units[id];
    const bool can_trade =
        are_mates(unit, other) && (other.errand.gathers || other.place != other.errand.goal);
    return id != unit.id && !can_trade &&
           (other.is_resting() || other.traits.period > unit.traits.period);
  }) != nobody;
}

void Detours::bend(Unit& unit, Allowance& allowance) {
  const std::size_t last = std::min(unit.open_steps(), longest_detour + unit.traits.size);
  std::size_t joint = std::min<std::size_t>(last, 3 + (2 * unit.traits.size));
  while (joint < last && is_worth_avoiding(unit, unit.route[joint])) {
    ++joint;
  }
  search_.start(unit,
                {unit.at, RouteWish::End::cell, square_at(unit.route[joint], 1), detour_toll});
  if (search_.advance(allowance, expansions_for_a_detour * unit.traits.size) == Status::found) {
    unit.route.drop_first(joint);
    search_.prepend_to(unit.route);
  }
}

}  // namespace gridpath::world
