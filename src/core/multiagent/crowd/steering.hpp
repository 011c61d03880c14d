#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/pushing.hpp"
#include "multiagent/crowd/situation.hpp"

namespace gridpath::world {

/// Turns routes into the moves of one tick. It searches nothing: its work for a unit is bounded.
class Steering final : private Guide {
 public:
  explicit Steering(Situation& situation)
      : situation_(&situation), pushing_(situation.traffic, *this, situation.dice) {}

  /// Returns the number of units that moved. The `waiting` party holds still.
  std::size_t move_all(Party waiting);

 private:
  [[nodiscard]] const Unit& unit_of(UnitId unit) const { return situation_->units[unit]; }

  [[nodiscard]] Footing footing_of(UnitId unit) const override { return unit_of(unit).footing; }
  [[nodiscard]] Point target_of(UnitId unit) const override { return unit_of(unit).route.end(); }
  [[nodiscard]] Point first_wish(UnitId id) const override;
  [[nodiscard]] Wishes wishes_of(UnitId id, bool is_pushed) const override;
  [[nodiscard]] bool leads(UnitId unit, Point from, Point to) const override;
  [[nodiscard]] bool may_move(UnitId unit) const override;
  [[nodiscard]] bool may_push(UnitId id, UnitId other_id) const override;

  [[nodiscard]] Point straight_ahead(const Unit& unit) const;
  void decide_parties(Party waiting);
  void decide_party(std::span<const UnitId> members);
  void decide_others();
  void carry_out(Unit& unit);

  Situation* situation_;
  Pushing pushing_;
  std::vector<UnitId> ranking_;
  std::vector<std::pair<std::int64_t, UnitId>> turns_;
  std::vector<Party> failed_;
};

}  // namespace gridpath::world
