#pragma once

#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// Gives a unit a new order, and drops its route, its claim to a stopping cell and its progress.
void assign_order(CrowdState& crowd, Unit& unit, const Order& order);

/// Starts the chase for each unit that was waiting until its target came within a given distance.
void wake_chasers(CrowdState& crowd);

/// Marks the cells of idle units as impassable, and has a unit ask for a route if its goal, the
/// unit that it chases or the way ahead has changed. It is called once in each tick.
void review_orders(CrowdState& crowd);

/// Claims the unit's goal as the cell where it will stop. Returns false if another unit keeps it.
bool claim_goal(CrowdState& crowd, Unit& unit);

/// True if two units may exchange the cells where they will stop, as either would do for both.
[[nodiscard]] bool can_trade_places(const Unit& one, const Unit& other);

/// Has each unit that is blocked by a resting unit with the same order swap destinations with it
/// and hand over its route. This is the target swapping of TSWAP (Okumura and Défago, 2022).
void trade_places(CrowdState& crowd);

}  // namespace gridpath::multiagent
