#pragma once

#include <cstdint>

#include "check/checker.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// This remembers the steps that `StepRules` has found legal on a map that does not change. The
/// steps of a straight line have neighbouring bits, so that a whole line is checked at once. Each
/// thread needs its own.
class KnownSteps {
 public:
  explicit KnownSteps(const StepRules& rules);

  /// True if the path is right: it joins the query's ends by legal steps, which add up to the
  /// reported cost and steps. False says nothing, and is the answer wherever steps differ in cost.
  [[nodiscard]] bool confirms(Query query, const ReportedResult& reported, PathView path,
                              PathForm form);

  /// Returns the ends of the runs of equal moves in the path that was last confirmed.
  [[nodiscard]] PathView run_ends() const { return run_ends_.view(); }

 private:
  /// True if `count` steps in the direction `way` are legal. Both ends must be on the map.
  bool allows_line(Point from, Point way, int count);

  StepRules rules_;
  Extent map_;
  /// This has a bit for each cell and each of four directions, or nothing if costs vary.
  PageArray<std::uint64_t> bits_;
  Path run_ends_;
};

}  // namespace gridpath
