#include "multiagent/crowd/headway.hpp"

#include <algorithm>

namespace gridpath::world {
namespace {

constexpr int stall_to_insist = 5;
constexpr int stall_to_be_wary = 9;
constexpr int stall_in_knot = 12;
constexpr Tick ticks_insisting = 32;
constexpr Tick ticks_wary = 48;
/// A route is made afresh after one step aside for each so many that it has.
constexpr std::size_t steps_per_stray = 16;

void note_rest(const Situation& situation, Headway& headway) {
  if (std::exchange(headway.fewest_steps, 0) > 0) {
    headway.gained_at = situation.tick;
  }
  headway.age = 0;
  headway.strays = 0;
  headway.verdict = KnotVerdict::none;
  // Only slowly, or two that push each other off their goals by turns would never be noticed.
  headway.stall = std::min(headway.stall, 2 * stall_in_knot);
  headway.stall -= headway.stall > 0 && situation.tick % 4 == 0 ? 1 : 0;
}

void note_stall(const Situation& situation, Unit& unit) {
  Headway& headway = unit.headway;
  headway.stall = std::min(headway.stall + 1, 1000);
  if (headway.verdict == KnotVerdict::jammed && headway.defeats < most_defeats &&
      situation.tick >= headway.next_knot_at) {
    // Pushing may get further from where the units have come to stand.
    headway.verdict = KnotVerdict::none;
    headway.stall = 0;
  }
  if (!headway.was_hindered || headway.verdict != KnotVerdict::none) {
    return;
  }
  if (headway.stall >= stall_to_insist) {
    if (situation.goes_round_units(unit)) {
      situation.ask(unit, Need::better_route, true);
    }
    headway.insists_until = situation.tick + (ticks_insisting * unit.traits.period);
  }
  if (headway.stall >= stall_to_be_wary && !std::exchange(headway.has_been_wary, true)) {
    headway.wary_until = situation.tick + (ticks_wary * unit.traits.period);
    situation.ask(unit, Need::new_route, false);
  }
}

}  // namespace

void note_headway(const Situation& situation, Unit& unit) {
  Headway& headway = unit.headway;
  if (unit.is_resting()) {
    note_rest(situation, headway);
    return;
  }
  ++headway.age;
  if (unit.request.is_lost) {
    return;
  }
  if (unit.route.steps() < headway.fewest_steps) {
    headway.fewest_steps = unit.route.steps();
    headway.gained_at = situation.tick;
    headway.stall = 0;
    headway.verdict = KnotVerdict::none;
  } else if (!unit.is_shut_out() && !unit.request.is_crowded_out) {
    note_stall(situation, unit);
  }
  if (unit.route.steps() > 2 && headway.strays * steps_per_stray > unit.route.steps()) {
    headway.strays = 0;
    situation.ask(unit, Need::better_route, false);
  }
}

bool is_stalled(const Unit& unit) { return unit.headway.stall >= stall_to_insist; }

bool is_long_stalled(const Unit& unit) { return unit.headway.stall >= 2 * stall_in_knot; }

bool is_in_knot(const Unit& unit) {
  return unit.is_free() && unit.headway.stall >= stall_in_knot && unit.headway.was_hindered &&
         unit.route.steps() > 0 && !unit.is_shut_out() && !unit.request.is_crowded_out;
}

}  // namespace gridpath::world
