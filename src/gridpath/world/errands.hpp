#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gridpath/grid/point.hpp"
#include "gridpath/world/doors.hpp"
#include "gridpath/world/errand.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/worker.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// The errands of all units, whose searches take turns.
class Errands {
 public:
  Errands(const World& world, Situation& situation, Doors& doors);

  [[nodiscard]] const Errand& operator[](std::size_t unit) const { return errands_[unit]; }
  void set_goal(std::size_t unit, Point goal) { errands_[unit].set_goal(goal); }

  /// Frees the fixed units that now have a reason to move.
  void rouse();
  /// Takes what it expands off `budget`.
  void set_targets(std::uint64_t& budget);
  [[nodiscard]] Activity activity() const;

 private:
  void set_fixed(Unit& unit, bool is_fixed);
  [[nodiscard]] std::optional<Worker::Job> next_job();
  [[nodiscard]] bool lets_quarry_come(std::size_t unit) const;

  Situation* situation_;
  Doors* doors_;
  std::vector<Errand> errands_;
  std::size_t turn_ = 0;
  Worker worker_;
};

}  // namespace gridpath
