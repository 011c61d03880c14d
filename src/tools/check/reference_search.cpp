#include "check/reference_search.hpp"

#include <algorithm>
#include <array>
#include <queue>
#include <vector>

namespace gridpath {
namespace {

constexpr std::array<Point, 8> neighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

struct Reached {
  double estimate;
  double distance;
  Point at;
  /// The place of the last step among `neighbours`, plus 1. It is 0 before the first step, and if
  /// turns are free.
  std::size_t heading;
  /// The cells of `via` that it has passed.
  std::size_t passed;

  bool operator>(const Reached& other) const { return estimate > other.estimate; }
};

/// Sums of the same steps in another order differ in their last bits; that is no improvement.
bool is_shorter(double distance, double known) { return distance * (1 + 1e-13) < known; }

struct Exploration {
  std::span<const Point> sources;
  std::span<const Point> via;
  Measure measure = Measure::cost;
  /// Under `Flow::to`, each step is paid for as if it were taken the other way.
  Flow flow = Flow::from;
};

std::size_t count_headings(Rules rules, Measure measure) {
  return measure == Measure::cost && rules.turn_cost > 0 ? neighbours.size() + 1 : 1;
}

double price_of(const StepRules& rules, const Exploration& plan, const Reached& from,
                std::size_t heading) {
  if (plan.measure == Measure::steps) {
    return 1;
  }
  const Point to = from.at + neighbours[heading - 1];
  const bool turns = from.heading != 0 && from.heading != heading;
  return (plan.flow == Flow::from ? rules.cost(from.at, to) : rules.cost(to, from.at)) +
         (turns ? rules.rules().turn_cost : 0);
}

/// A*, which shows `is_end` each cell that it reaches beyond the last of `via`, the cheapest first,
/// until that returns true.
template <class Estimate, class IsEnd>
std::optional<double> explore(const StepRules& given, const Exploration& plan, Estimate still_to_go,
                              IsEnd is_end) {
  const StepRules rules = given.remembering();
  const Extent extent = rules.grid().extent();
  const std::size_t headings = count_headings(rules.rules(), plan.measure);
  std::vector<std::vector<double>> tables((plan.via.size() + 1) * headings);
  const auto best = [&](const Reached& node) -> double& {
    std::vector<double>& table = tables[(node.passed * headings) + node.heading];
    table.resize(extent.cell_count(), wall);
    return table[extent.index_of(node.at)];
  };
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  const auto reach = [&](Point at, double distance, std::size_t heading, std::size_t passed) {
    while (passed < plan.via.size() && plan.via[passed] == at) {
      ++passed;
    }
    const Reached node{distance + still_to_go(at), distance, at, heading % headings, passed};
    if (is_shorter(distance, best(node))) {
      best(node) = distance;
      open.push(node);
    }
  };

  for (const Point source : plan.sources) {
    if (rules.fits(source)) {
      reach(source, 0, 0, 0);
    }
  }
  while (!open.empty()) {
    const Reached node = open.top();
    open.pop();
    if (node.distance > best(node)) {
      continue;
    }
    if (node.passed == plan.via.size() && is_end(node.at, node.distance)) {
      return node.distance;
    }
    for (std::size_t heading = 1; heading <= neighbours.size(); ++heading) {
      if (const Point next = node.at + neighbours[heading - 1]; rules.allows(node.at, next)) {
        reach(next, node.distance + price_of(rules, plan, node, heading), heading, node.passed);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> reference_search(const StepRules& rules, Query query, Measure measure) {
  if (!rules.fits(query.goal)) {
    return std::nullopt;
  }
  // No step closes the longer of the two gaps by more than 1, so this never overestimates.
  const double cheapest_step = measure == Measure::cost ? rules.grid().cheapest_cost() : 1;
  return explore(
      rules, {.sources = {&query.start, 1}, .measure = measure},
      [&](Point at) { return cheapest_step * longer_side(query.goal - at); },
      [&](Point at, double) { return at == query.goal; });
}

std::optional<double> reference_search(const StepRules& rules, Point start, const Course& course,
                                       Measure measure) {
  if (course.is_simple()) {
    return reference_search(rules, {start, course.goals.front()}, measure);
  }
  return explore(
      rules, {.sources = {&start, 1}, .via = course.via, .measure = measure},
      [](Point) { return 0.0; }, [&](Point at, double) { return is_end_of(course, at); });
}

std::vector<double> reference_field(const StepRules& rules, Flow flow,
                                    std::span<const Point> sources) {
  const Extent extent = rules.grid().extent();
  std::vector<double> costs(extent.cell_count(), wall);
  explore(
      rules, {.sources = sources, .flow = flow}, [](Point) { return 0.0; },
      [&](Point at, double distance) {
        costs[extent.index_of(at)] = std::min(costs[extent.index_of(at)], distance);
        return false;
      });
  return costs;
}

bool is_end_of(const Course& course, Point cell) {
  return std::ranges::any_of(course.goals,
                             [&](Point goal) { return longer_side(goal - cell) <= course.within; });
}

}  // namespace gridpath
