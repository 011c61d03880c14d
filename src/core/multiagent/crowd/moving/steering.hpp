#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/moving/unit_pibt.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// This turns the units' routes into the moves of one tick, by PIBT. It runs no search, so its work
/// for each unit is bounded.
class Steering final : private Preferences {
 public:
  explicit Steering(CrowdState& crowd)
      : crowd_(&crowd), pibt_(crowd.traffic, *this, crowd.random) {}

  /// Makes one tick's moves, with the group `waiting` standing still. Returns how many units moved.
  std::size_t move_all(GroupId waiting);

 private:
  [[nodiscard]] const Unit& unit_of(UnitId unit) const { return crowd_->units[unit]; }

  [[nodiscard]] UnitMoves moves_of(UnitId unit) const override { return unit_of(unit).moves; }
  [[nodiscard]] Point target_of(UnitId unit) const override { return unit_of(unit).route.end(); }
  [[nodiscard]] Point preferred_cell(UnitId id) const override;
  [[nodiscard]] Candidates candidates_of(UnitId id, bool is_pushed) const override;
  [[nodiscard]] bool leads(UnitId unit, Point from, Point to) const override;
  [[nodiscard]] bool may_move(UnitId unit) const override;
  [[nodiscard]] bool may_push(UnitId id, UnitId other_id) const override;

  [[nodiscard]] Point straight_ahead(const Unit& unit) const;
  void decide_groups(GroupId waiting);
  void decide_group(std::span<const UnitId> members);
  void decide_others();
  void carry_out(Unit& unit);

  CrowdState* crowd_;
  UnitPibt pibt_;
  std::vector<UnitId> ranking_;
  std::vector<std::pair<std::int64_t, UnitId>> turns_;
  std::vector<GroupId> failed_;
};

}  // namespace gridpath::multiagent
