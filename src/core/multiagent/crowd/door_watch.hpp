#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/situation.hpp"

namespace gridpath::world {

/// Has units answer what doors do. One whose route is cut takes another way, and one for which a
/// shorter way may have opened looks for it. If the same door turns it back twice, it commits to
/// its route and waits at its doors, for twice as long each time that it has waited in vain.
class DoorWatch {
 public:
  explicit DoorWatch(Situation& situation);

  void review();

 private:
  void gather_changes();
  void review_cut(Unit& unit);
  void review_openings(Unit& unit) const;
  void review_doors_beside(Unit& unit) const;
  void review_waiting(Unit& unit) const;

  Situation* situation_;
  std::size_t changes_seen_ = 0;
  /// Round the cells that have changed since the last tick, and those of them that are open.
  std::vector<Area> changed_;
  std::vector<Area> opened_;
};

}  // namespace gridpath::world
