#pragma once

#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// Gives a unit a new order, and drops its route, its claim to a stopping cell and its progress.
void assign_order(CrowdState& crowd, Unit& unit, const Order& order);

/// True if the order only moves the unit's goal a little, for its distance. The unit then keeps its
/// route or its search until it has a better one, so that clicking again and again does not stop
/// it.
[[nodiscard]] bool is_small_change(const CrowdState& crowd, const Unit& unit, const Order& order);

/// Starts the chase for each unit that was waiting until its target came within a given distance.
void wake_chasers(CrowdState& crowd);

/// Marks the cells of idle units as impassable, and has a unit ask for a route if its goal, the
/// unit that it chases or the way ahead has changed. It is called once in each tick.
void review_orders(CrowdState& crowd);

/// Claims the unit's goal as the cell where it will stop. Returns false if another unit keeps it.
bool claim_goal(CrowdState& crowd, Unit& unit);

/// True if the unit may head for its goal without claiming it. Where units keep getting new goals,
/// several can so visit one cell in turn.
[[nodiscard]] bool may_leave_goal_unclaimed(const CrowdState& crowd, const Unit& unit);

/// Has each unit that is blocked by a resting unit with the same order swap destinations with it
/// and hand over its route. This is the target swapping of TSWAP (Okumura and Défago, 2022).
void trade_places(CrowdState& crowd);

}  // namespace gridpath::multiagent
