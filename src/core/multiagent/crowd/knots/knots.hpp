#pragma once

#include <cstdint>
#include <vector>

#include "multiagent/crowd/knots/knot_search.hpp"

namespace gridpath::world {

/// Unties the knots that pushing does not, one at a time. It searches a small region round a unit
/// that makes no headway, and after each failure one that is twice as large. The units in it hold
/// still meanwhile, and then follow what was found as a party.
class Knots {
 public:
  explicit Knots(Situation& situation)
      : situation_(&situation), region_(situation), search_(situation, region_) {}

  [[nodiscard]] bool has_work() const;
  void work(Allowance& allowance);
  /// The party that holds still for a search, if any.
  [[nodiscard]] Party waiting_party() const { return stage_ == Stage::search ? party_ : no_party; }
  [[nodiscard]] Party new_party() { return ++parties_; }
  /// Whether a unit's knot, if it is in one, will be tried as things are.
  [[nodiscard]] bool will_try(const Unit& unit) const;

 private:
  enum class Stage : std::uint8_t { idle, region, search };

  [[nodiscard]] Unit& first() { return situation_->units[first_]; }
  [[nodiscard]] bool is_due(const Unit& unit) const;
  [[nodiscard]] bool pick();
  void begin_region();
  void find_members();
  [[nodiscard]] bool should_wait() const;
  void begin_search(std::uint64_t budget);
  void conclude(Status status);
  void admit_defeat(KnotVerdict verdict);

  Situation* situation_;
  Region region_;
  KnotSearch search_;
  Stage stage_ = Stage::idle;
  /// The unit whose knot it is. They take turns.
  UnitId first_ = 0;
  std::size_t epoch_ = 0;
  std::vector<UnitId> members_;
  Party party_ = no_party;
  Party parties_ = no_party;
};

}  // namespace gridpath::world
