#include "check/reference_search.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <ranges>
#include <vector>

#include "check/plane_rules.hpp"
#include "grid/area.hpp"

namespace gridpath {
namespace {

struct Reached {
  double estimate;
  double distance;
  Point at;
  /// This is the direction of arrival, as 1 plus an index into `compass`. It is 0 at the start,
  /// after a link, and always if turning costs nothing.
  std::size_t heading;
  /// This counts the waypoints of `via` that the path to this node has passed.
  std::size_t passed;

  bool operator>(const Reached& other) const { return estimate > other.estimate; }
};

/// True if `distance` is below `known` by more than a different order of summing could explain.
bool is_shorter(double distance, double known) { return distance * (1 + 1e-13) < known; }

struct Exploration {
  std::span<const Point> sources;
  std::span<const Point> via;
  Measure measure = Measure::cost;
  /// Under `Flow::to`, each step costs what it would in the opposite direction.
  Flow flow = Flow::from;
  /// If the path leaves a wall, this numbers the wall's cells from 1 at the start, by the fewest
  /// steps, and the path may enter those up to `deepest`.
  std::span<const int> depths;
  int deepest = 0;
};

std::size_t count_headings(Rules rules, Measure measure) {
  return measure == Measure::cost && rules.turn_cost > 0 ? compass.size() + 1 : 1;
}

/// Returns the `Reached::heading` of a step that the search takes from one cell to another.
std::size_t heading_of(const StepRules& rules, Flow flow, Point at, Point next) {
  const std::optional<Point> way = rules.heading(at, next);
  const bool is_link = flow == Flow::from ? rules.is_link(at, next) : rules.is_link(next, at);
  return is_link || !way ? 0 : 1 + (std::ranges::find(compass, *way) - compass.begin());
}

double cost_of_step(const StepRules& rules, const Exploration& plan, const Reached& from, Point to,
                    std::size_t heading) {
  if (plan.measure == Measure::steps) {
    return 1;
  }
  const bool turns = from.heading != 0 && heading != 0 && from.heading != heading;
  return (plan.flow == Flow::from ? rules.cost(from.at, to) : rules.cost(to, from.at)) +
         (turns ? rules.rules().turn_cost : 0);
}

/// True if the search may go from a cell that it has reached to `next`.
bool may_go(const StepRules& rules, const Exploration& plan, Point at, Point next) {
  const auto depth = [&](Point cell) { return plan.depths[rules.grid().extent().index_of(cell)]; };
  if (plan.deepest > 0 && depth(at) > 0) {
    return rules.allows_from_wall(at, next) &&
           (rules.fits(next) || (depth(next) == depth(at) + 1 && depth(next) <= plan.deepest));
  }
  return plan.flow == Flow::from ? rules.allows(at, next)
                                 : rules.fits(next) && rules.allows(next, at);
}

/// Returns `Exploration::depths` for a start on which the unit does not fit.
std::vector<int> depths_in_wall(const StepRules& rules, Point start) {
  const Extent extent = rules.grid().extent();
  std::vector<int> depths(extent.cell_count());
  depths[extent.index_of(start)] = 1;
  for (std::queue<Point> open({start}); !open.empty(); open.pop()) {
    const Point at = open.front();
    rules.for_each_candidate(at, Flow::from, [&](Point next) {
      if (rules.allows_from_wall(at, next) && !rules.fits(next) &&
          depths[extent.index_of(next)] == 0) {
        depths[extent.index_of(next)] = depths[extent.index_of(at)] + 1;
        open.push(next);
      }
    });
  }
  return depths;
}

/// Runs A* with the heuristic `still_to_go`, and calls `is_end` on each cell expanded after all the
/// waypoints. Returns the distance of the first cell for which it is true, or nothing.
template <class Estimate, class IsEnd>
std::optional<double> explore(const StepRules& given, const Exploration& plan, Estimate still_to_go,
                              IsEnd is_end) {
  const StepRules rules = given.with_wall_cache();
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
  const auto heading_to = [&](Point at, Point next) -> std::size_t {
    return headings == 1 ? 0 : heading_of(rules, plan.flow, at, next);
  };

  for (const Point source : plan.sources) {
    if (rules.fits(source) || plan.deepest > 0) {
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
    rules.for_each_candidate(node.at, plan.flow, [&](Point next) {
      if (may_go(rules, plan, node.at, next)) {
        const std::size_t heading = heading_to(node.at, next);
        reach(next, node.distance + cost_of_step(rules, plan, node, next, heading), heading,
              node.passed);
      }
    });
  }
  return std::nullopt;
}

double length_between(Point from, Point to) { return std::hypot(to.x - from.x, to.y - from.y) / 2; }

/// True if a line in direction `line` touches a wall's corner without entering the wall. `slant` is
/// 1 if the wall is north-west or south-east of the corner, and otherwise -1.
bool grazes(int slant, Point line) { return slant * line.x * line.y <= 0; }

}  // namespace

std::optional<double> reference_search(const StepRules& rules, Query query, Measure measure) {
  if (!rules.fits(query.goal)) {
    return std::nullopt;
  }
  // The heuristic, this least cost of a step times the Chebyshev distance, never overestimates.
  const double cheapest_step =
      !rules.is_regular() ? 0 : (measure == Measure::cost ? rules.least_step_cost() : 1);
  return explore(
      rules, {.sources = {&query.start, 1}, .measure = measure},
      [&](Point at) { return cheapest_step * longer_side(query.goal - at); },
      [&](Point at, double) { return at == query.goal; });
}

std::optional<double> reference_search(const StepRules& rules, Point start,
                                       const Itinerary& itinerary, Measure measure) {
  if (itinerary.is_simple()) {
    return reference_search(rules, {start, itinerary.goals.front()}, measure);
  }
  if (!std::ranges::all_of(itinerary.via, [&](Point cell) { return rules.fits(cell); })) {
    return std::nullopt;
  }
  const Ends ends(rules, itinerary);
  const std::vector<int> depths = itinerary.leaves_wall_of == nullptr || rules.fits(start)
                                      ? std::vector<int>()
                                      : depths_in_wall(rules.with_wall_cache(), start);
  const auto search_to = [&](int deepest) {
    return explore(
        rules, {{&start, 1}, itinerary.via, measure, Flow::from, depths, deepest},
        [](Point) { return 0.0; },
        [&](Point at, double) { return ends.contains(at) && rules.fits(at); });
  };
  if (depths.empty()) {
    return search_to(0);
  }
  // A path that exists at one depth does at any greater one, so bisection finds the least.
  const auto limits = std::views::iota(1, std::ranges::max(depths));
  const auto too_shallow = [&](int deepest) { return !search_to(deepest); };
  return search_to(
      1 + static_cast<int>(std::ranges::partition_point(limits, too_shallow) - limits.begin()));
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

Ends::Ends(const StepRules& rules, const Itinerary& itinerary)
    : map_(rules.grid().extent()), itinerary_(&itinerary) {
  if (itinerary.within == 0 ||
      (rules.rules().topology == Topology::square && rules.rules().wrap == Wrap::none)) {
    return;
  }
  is_end_.resize(map_.cell_count());
  std::vector<Point> ring = itinerary.goals;
  for (int distance = 0; distance <= itinerary.within && !ring.empty(); ++distance) {
    for (const Point cell : std::exchange(ring, {})) {
      for (const Point way : is_end_[map_.index_of(cell)] ? std::span<const Point>()
                                                          : std::span<const Point>(compass)) {
        ring.push_back(rules.neighbours().toward(cell, way).value_or(cell));
      }
      is_end_[map_.index_of(cell)] = true;
    }
  }
}

bool Ends::contains(Point cell) const {
  if (!is_end_.empty()) {
    return map_.contains(cell) && is_end_[map_.index_of(cell)];
  }
  return std::ranges::any_of(itinerary_->goals, [&](Point goal) {
    return longer_side(goal - cell) <= itinerary_->within;
  });
}

bool Ends::any_of(const std::function<bool(Point)>& test) const {
  if (!is_end_.empty()) {
    return any_point_of(whole(map_), [&](Point cell) { return contains(cell) && test(cell); });
  }
  const int within = std::min(itinerary_->within, max_side);
  return std::ranges::any_of(itinerary_->goals, [&](Point goal) {
    return any_point_of(square_at(goal, 1).grown(within, within, map_), std::cref(test));
  });
}

PlaneReference::PlaneReference(const StepRules& rules) : extent_(rules.grid().extent()) {
  const StepRules cached = rules.with_wall_cache();
  for_each_point(extent_, [&](Point cell) { fits_.push_back(cached.fits(cell) ? 1 : 0); });
  for_each_point(extent_, [&](Point cell) {
    int walls = 0;
    int slant = 0;
    for (const Point diagonal : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      if (!fits(cell_toward(cell * 2, diagonal))) {
        ++walls;
        slant = diagonal.x * diagonal.y;
      }
    }
    if (walls == 1) {
      corners_.push_back({cell * 2, slant});
    }
  });
  is_known_ = std::vector<std::once_flag>(corners_.size());
  neighbours_.resize(corners_.size());
}

bool PlaneReference::joins_end(Point end, Point point) const {
  const auto is_free = [this](Point cell) { return fits(cell); };
  return is_free_segment(is_free, end, point) && may_end(is_free, end, point - end);
}

const std::vector<std::uint32_t>& PlaneReference::neighbours_of(std::uint32_t corner) const {
  std::call_once(is_known_[corner], [&] {
    const WallCorner own = corners_[corner];
    for (std::uint32_t other = 0; other < corners_.size(); ++other) {
      const auto [point, slant] = corners_[other];
      if (grazes(own.slant, point - own.point) && grazes(slant, point - own.point) &&
          is_free_segment([this](Point cell) { return fits(cell); }, own.point, point)) {
        neighbours_[corner].push_back(other);
      }
    }
  });
  return neighbours_[corner];
}

double PlaneReference::shortest(Point start, Point goal) const {
  if (start == goal || (joins_end(start, goal) && joins_end(goal, start))) {
    return length_between(start, goal);
  }
  using Entry = std::pair<double, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<double> lengths(corners_.size(), wall);
  std::vector<bool> is_closed(corners_.size());
  const auto reach = [&](std::uint32_t corner, double length) {
    if (length < lengths[corner]) {
      lengths[corner] = length;
      open.emplace(length + length_between(corners_[corner].point, goal), corner);
    }
  };
  for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
    if (const auto [point, slant] = corners_[corner];
        grazes(slant, point - start) && joins_end(start, point)) {
      reach(corner, length_between(start, point));
    }
  }
  while (!open.empty()) {
    const auto [estimate, corner] = open.top();
    open.pop();
    if (is_closed[corner]) {
      continue;
    }
    is_closed[corner] = true;
    const Point point = corners_[corner].point;
    if (joins_end(goal, point)) {
      return estimate;
    }
    for (const std::uint32_t next : neighbours_of(corner)) {
      reach(next, lengths[corner] + length_between(point, corners_[next].point));
    }
  }
  return wall;
}

ReferenceResult PlaneReference::shortest_through(std::span<const Point> cells,
                                                 Anchor anchor) const {
  double length = std::ranges::all_of(cells, [this](Point cell) { return fits(cell); }) ? 0 : wall;
  for (std::size_t leg = 1; leg < cells.size() && length < wall; ++leg) {
    length += shortest(end_in_plane(cells[leg - 1], anchor), end_in_plane(cells[leg], anchor));
  }
  return length < wall ? ReferenceResult{length, 1e-9 * length} : ReferenceResult{};
}

}  // namespace gridpath
