#pragma once

#include <cstdint>
#include <vector>

#include "multiagent/crowd/moving/jam_search.hpp"

namespace gridpath::multiagent {

/// This resolves the jams that PIBT cannot, one at a time. It searches a small region round a
/// stalled unit, and after each failure one that is twice as large. The units in the region stand
/// still meanwhile, and then follow the joint plan as a group.
class JamResolver {
 public:
  explicit JamResolver(CrowdState& crowd)
      : crowd_(&crowd), region_(crowd), search_(crowd, region_) {}

  [[nodiscard]] bool has_work() const;
  void work(TickBudget& budget);
  /// Returns the group of units that stand still while their jam is being solved, or `no_group`.
  [[nodiscard]] GroupId waiting_group() const {
    return stage_ == Stage::search ? group_ : no_group;
  }
  [[nodiscard]] GroupId new_group() { return ++last_group_; }
  /// True if a search for a way out of a jam may still be made for this unit, without more changes.
  [[nodiscard]] bool will_try(const Unit& unit) const;

  void archive(Archive& archive);

 private:
  enum class Stage : std::uint8_t { idle, region, search };

  [[nodiscard]] Unit& first() { return crowd_->units[first_]; }
  [[nodiscard]] bool is_due(const Unit& unit) const;
  [[nodiscard]] bool pick();
  void begin_region();
  void find_members();
  [[nodiscard]] bool should_wait() const;
  void begin_search(std::uint64_t budget);
  void conclude(Status status);
  void record_failure(JamVerdict verdict);

  CrowdState* crowd_;
  Region region_;
  JamSearch search_;
  Stage stage_ = Stage::idle;
  /// This is the jammed unit round which the current search is centred. Jammed units take turns.
  UnitId first_ = 0;
  std::size_t epoch_ = 0;
  std::vector<UnitId> members_;
  GroupId group_ = no_group;
  GroupId last_group_ = no_group;
  /// The searches have expanded `spent_` nodes since the crowd first had this version.
  std::size_t version_ = 0;
  std::uint64_t spent_ = 0;
};

}  // namespace gridpath::multiagent
