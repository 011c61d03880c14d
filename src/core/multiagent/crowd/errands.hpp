#pragma once

#include "multiagent/crowd/situation.hpp"

namespace gridpath::world {

/// In place of the errand that the unit had.
void assign_errand(Situation& situation, Unit& unit, const Errand& errand);

/// Wakes the chasers whose quarries have come near enough.
void rouse_chasers(Situation& situation);

/// Once a tick: bars the cells of idle units, and has those ask for a route whose goal, quarry or
/// way has changed.
void review_errands(Situation& situation);

/// Gives a unit its goal as its place, unless another has a better right to that.
bool claim_goal(Situation& situation, Unit& unit);

/// Whether two units may trade their places, since either would do for both.
[[nodiscard]] bool are_mates(const Unit& one, const Unit& other);

/// A unit that finds a mate at rest in its way takes that one's place, and hands on its own route
/// (Okumura and Défago, 2022). So a gathering fills up whoever comes first.
void trade_places(Situation& situation);

}  // namespace gridpath::world
