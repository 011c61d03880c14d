#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/guidance/traffic_guidance.hpp"
#include "multiagent/crowd/moving/unit_pibt.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// This turns the units' routes into the moves of one tick, by PIBT. It runs no search, so its work
/// for each unit is bounded.
class Steering final : private Preferences {
 public:
  Steering(CrowdState& crowd, const TrafficGuidance& guidance)
      : crowd_(&crowd), guidance_(&guidance), pibt_(crowd.traffic, *this, crowd.random) {}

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
  [[nodiscard]] bool has_time_for(UnitId id, Point to) const override;
  [[nodiscard]] bool may_back_out(UnitId id) const override;
  [[nodiscard]] double penalty_for_staying_in_way() const override;

  [[nodiscard]] Point next_cell(const Unit& unit) const;
  [[nodiscard]] Point straight_ahead(const Unit& unit) const;
  [[nodiscard]] bool is_overdue(const Unit& unit) const;
  [[nodiscard]] Candidates all_candidates(const Unit& unit, Point first, bool is_pushed) const;
  [[nodiscard]] double loss_of_waiting(const Unit& unit) const;
  [[nodiscard]] std::int64_t right_of_way(const Unit& unit) const;
  void time_next_moves();
  void follow(Unit& unit, Point to);
  void decide_groups(GroupId waiting);
  void decide_group(std::span<const UnitId> members);
  void decide_others();
  void carry_out(Unit& unit);

  CrowdState* crowd_;
  const TrafficGuidance* guidance_;
  UnitPibt pibt_;
  std::vector<UnitId> ranking_;
  std::vector<std::pair<std::int64_t, UnitId>> turns_;
  std::vector<GroupId> failed_;
};

}  // namespace gridpath::multiagent
