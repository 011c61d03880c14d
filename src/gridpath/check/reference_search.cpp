#include "gridpath/check/reference_search.hpp"

#include <array>
#include <queue>
#include <vector>

namespace gridpath {
namespace {

struct Reached {
  double estimate;
  double distance;
  Point at;

  bool operator>(const Reached& other) const { return estimate > other.estimate; }
};

constexpr std::array<Point, 8> neighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// Sums of the same steps in another order differ in their last bits; that is no improvement.
bool is_shorter(double distance, double known) { return distance * (1 + 1e-13) < known; }

}  // namespace

std::optional<double> reference_search(const StepRules& rules, Query query, Measure measure) {
  if (!rules.fits(query.start) || !rules.fits(query.goal)) {
    return std::nullopt;
  }
  // No step closes the longer of the two gaps by more than 1, so this never overestimates.
  const double cheapest_step = measure == Measure::cost ? rules.grid().cheapest_cost() : 1;
  const auto still_to_go = [&](Point at) { return cheapest_step * longer_side(query.goal - at); };

  const Extent extent = rules.grid().extent();
  std::vector<double> best(extent.cell_count(), wall);
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  const auto reach = [&](Point at, double distance) {
    if (is_shorter(distance, best[extent.index_of(at)])) {
      best[extent.index_of(at)] = distance;
      open.push({distance + still_to_go(at), distance, at});
    }
  };

  reach(query.start, 0);
  while (!open.empty()) {
    const auto [estimate, distance, at] = open.top();
    open.pop();
    if (at == query.goal) {
      return distance;
    }
    if (distance > best[extent.index_of(at)]) {
      continue;
    }
    for (const Point offset : neighbours) {
      if (const Point next = at + offset; rules.allows(at, next)) {
        reach(next, distance + (measure == Measure::cost ? rules.cost(at, next) : 1));
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridpath
