#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gridpath/grid/point.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/support/clock.hpp"
#include "gridpath/world/situation.hpp"
#include "gridpath/world/world.hpp"

namespace gridpath {

/// What came of the search for one plan for all units, if there was such a search.
struct JointVerdict {
  std::optional<Status> status;
  Nanoseconds found_at = 0;
};

/// Takes units to their targets, so that no two ever collide.
class Planner {
 public:
  virtual ~Planner() = default;

  /// Each unit's cell at the next tick. What it expands it takes off `budget`.
  [[nodiscard]] virtual std::vector<Point> decide(std::uint64_t& budget) = 0;
  /// Where a unit means to be at this tick and those after, once `decide` has been called.
  [[nodiscard]] virtual std::span<const Point> plan_of(std::size_t unit) const = 0;
  [[nodiscard]] virtual Activity activity() const = 0;
  [[nodiscard]] virtual JointVerdict joint_verdict() const { return {}; }
};

struct PlannerSettings {
  /// `reserve`, `repair[:algorithm=NAME]` or `dstar`.
  std::string name = "reserve";
  /// Expansions a tick.
  std::uint64_t budget = Solver::unlimited;
  std::uint64_t seed = 1;
  /// On the steady clock. Until then `reserve` improves its plans, and after that nothing is
  /// planned.
  std::optional<Nanoseconds> deadline;
  /// 0 is one for each core.
  std::size_t threads = 0;
};

/// Throws an `Error` for an unknown planner, or an algorithm that cannot serve in this world.
[[nodiscard]] std::unique_ptr<Planner> make_planner(const PlannerSettings& settings,
                                                    const World& world, Situation& situation);

/// Throws that `Error`, and makes nothing.
void require_planner(const std::string& name, const World& world);

}  // namespace gridpath
