#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/state/crowd_state.hpp"

namespace gridpath::multiagent {

/// This makes units react to doors. A unit asks for a route when a door cuts its route, or when a
/// shorter one may have opened. If the same door turns it back twice, it commits to its route and
/// waits at closed doors, twice as long after each wait in vain.
class DoorWatch {
 public:
  explicit DoorWatch(CrowdState& crowd);

  void review();
  void archive(Archive& archive) { archive(changes_seen_); }

 private:
  void gather_changes();
  void review_cut(Unit& unit);
  void review_openings(Unit& unit) const;
  void review_doors_beside(Unit& unit) const;
  void review_waiting(Unit& unit) const;

  CrowdState* crowd_;
  std::size_t changes_seen_ = 0;
  /// `changed_` covers the cells that changed since the last tick, and `opened_` those now open.
  std::vector<Area> changed_;
  std::vector<Area> opened_;
};

}  // namespace gridpath::multiagent
