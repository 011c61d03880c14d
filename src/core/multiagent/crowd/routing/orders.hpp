#pragma once

#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// Replaces a unit's order, and drops its route, its place and its progress.
void assign_order(CrowdState& crowd, Unit& unit, const Order& order);

/// Wakes the chasers whose quarries have come near enough.
void wake_chasers(CrowdState& crowd);

/// Bars the cells of idle units, and has a unit ask for a route if its goal, its quarry or the way
/// ahead has changed. It is called once in each tick.
void review_orders(CrowdState& crowd);

/// Makes a unit's goal its place. Returns false if another unit has a better right to the cells.
bool claim_goal(CrowdState& crowd, Unit& unit);

/// True if two units may trade their places, because either place would do for both.
[[nodiscard]] bool can_trade_places(const Unit& one, const Unit& other);

/// A unit that is blocked by a resting unit with the same order takes that unit's place, and hands
/// over its own route. This is the target swapping of TSWAP (Okumura and Défago, 2022).
void trade_places(CrowdState& crowd);

}  // namespace gridpath::multiagent
