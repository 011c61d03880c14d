#include "search/goal_estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridpath {
namespace {

/// Returns the place of the first least number. Four running minima keep the processor busy.
std::size_t place_of_least(std::span<const double> numbers) {
  std::array least{numbers.back(), wall, wall, wall};
  std::size_t place = 0;
  for (; place + least.size() <= numbers.size(); place += least.size()) {
    for (std::size_t lane = 0; lane < least.size(); ++lane) {
      least[lane] = std::min(least[lane], numbers[place + lane]);
    }
  }
  for (; place < numbers.size(); ++place) {
    least[0] = std::min(least[0], numbers[place]);
  }
  return std::ranges::find(numbers, std::ranges::min(least)) - numbers.begin();
}

}  // namespace

GoalEstimate::GoalEstimate(const MoveGraph& graph)
    : graph_(&graph),
      lattice_(graph.lattice()),
      measure_(Heuristic::zero, 0, 0),
      blocks_per_row_((graph.extent().width / block_side) + 1),
      blocks_(
          graph.links() == nullptr
              ? 0
              : Extent{blocks_per_row_, (graph.extent().height / block_side) + 1}.cell_count()) {}

void GoalEstimate::aim(SearchOrder order, Flow flow, Point origin, std::span<const Point> goals,
                       int within) {
  const Portals& portals = graph_->portals();
  // If cheap portals are left unlisted, the estimates are too low to repay work on the listed ones.
  const bool uses_list = portals.least_of_others() > graph_->cheapest_cost() / 8;
  const double least = std::min(graph_->cheapest_cost(),
                                uses_list ? portals.least_of_others() : portals.least_of_all());
  const double straight = order.weight * least;
  const double corner_step =
      lattice_.is_square() ? graph_->length_of(north_east) : lattice_.length(north);
  measure_ = {order.heuristic, straight, straight * corner_step};
  goals_.assign(lattice_, goals, within);
  has_one_goal_ = goals.size() == 1 && within == 0;
  goal_position_ = lattice_.position(goals.front());
  entrances_.clear();
  candidates_.clear();
  ++query_;
  if (order.heuristic != Heuristic::zero && uses_list) {
    settle_portals(order, flow, origin);
  }
  is_offset_to_goal_ = has_one_goal_ && entrances_.empty() && lattice_.is_flat_square();
}

/// This is Dijkstra's algorithm over the portals, from the goals. It ends at a few times the
/// straight way from the origin, so that a short query spends little time here.
void GoalEstimate::settle_portals(SearchOrder order, Flow flow, Point origin) {
  auto& [entrances, exit_x, exit_y, costs, onward] = unsettled_;
  while (!onward.empty()) {
    unsettled_.remove(0);
  }
  for (const Portals::Portal& portal : graph_->portals().listed()) {
    const Point exit = flow == Flow::to ? portal.to : portal.from;
    entrances.push_back(flow == Flow::to ? portal.from : portal.to);
    exit_x.push_back(lattice_.position(exit).x);
    exit_y.push_back(lattice_.position(exit).y);
    costs.push_back(order.weight * portal.cost);
    onward.push_back(costs.back() + walk_from(exit));
  }
  const double enough = (3 * walk_from(origin)) + measure_({block_side, 0});
  most_by_portal_ = wall;
  while (!onward.empty()) {
    const std::size_t next = place_of_least(onward);
    const Entrance best{lattice_.position(entrances[next]), onward[next]};
    if (best.onward > enough) {
      most_by_portal_ = best.onward;
      entrances_.push_back(best);
      return;
    }
    const bool beats_walking = best.onward < walk_from(entrances[next]);
    unsettled_.remove(next);
    if (beats_walking) {
      entrances_.push_back(best);
      relax_portals(best, lattice_.is_flat_square() && order.heuristic != Heuristic::euclidean);
    }
  }
}

void GoalEstimate::Unsettled::remove(std::size_t place) {
  [place](auto&... parts) { ((parts[place] = parts.back(), parts.pop_back()), ...); }(
      entrances, exit_x, exit_y, costs, onward);
}

void GoalEstimate::relax_portals(const Entrance& entrance, bool is_weighted_sum) {
  auto& [entrances, exit_x, exit_y, costs, onward] = unsettled_;
  if (!is_weighted_sum) {
    for (std::size_t place = 0; place < onward.size(); ++place) {
      const Point exit{static_cast<int>(exit_x[place]), static_cast<int>(exit_y[place])};
      onward[place] = std::min(onward[place], costs[place] + by_way_of(entrance, exit));
    }
    return;
  }
  const double per_longer = measure_({1, 0});
  const double per_shorter = measure_({1, 1}) - per_longer;
  const double x = entrance.position.x;
  const double y = entrance.position.y;
  const double rest = entrance.onward;
  for (std::size_t place = 0; place < onward.size(); ++place) {
    const double across = std::abs(exit_x[place] - x);
    const double down = std::abs(exit_y[place] - y);
    const double walk =
        (per_longer * std::max(across, down)) + (per_shorter * std::min(across, down));
    onward[place] = std::min(onward[place], costs[place] + (walk + rest));
  }
}

/// No estimate changes by more than the way from the block's middle costs, so an entrance that is
/// worse there by twice that can be the best for none of its cells.
void GoalEstimate::choose_candidates(Point corner, Block& block) const {
  const Point middle =
      whole(lattice_.extent()).nearest_to(corner + (Point{1, 1} * (block_side / 2)));
  const Point position = lattice_.position(middle);
  const double slack = 2 * across(lattice_.position(Point{1, 1} * ((block_side / 2) + 1)));
  block = {query_, static_cast<std::uint32_t>(candidates_.size()), 0};
  double best = std::min(most_by_portal_, walk_from(middle));
  for (const Entrance& entrance : entrances_) {
    if (entrance.onward > best + slack) {
      break;  // The entrances are sorted.
    }
    if (const double estimate = by_way_of(entrance, position); estimate <= best + slack) {
      best = std::min(best, estimate);
      candidates_.push_back(entrance);
    }
  }
  candidates_.erase(std::remove_if(candidates_.begin() + block.first, candidates_.end(),
                                   [&](const Entrance& entrance) {
                                     return by_way_of(entrance, position) > best + slack;
                                   }),
                    candidates_.end());
  block.end = static_cast<std::uint32_t>(candidates_.size());
}

double GoalEstimate::in_general(Point at) const {
  if (entrances_.empty()) {
    return walk_from(at);
  }
  const Point place{at.x / block_side, at.y / block_side};
  Block& block = blocks_[(place.y * blocks_per_row_) + place.x];
  if (block.query != query_) [[unlikely]] {
    choose_candidates(place * block_side, block);
  }
  const Point position = lattice_.position(at);
  double least = std::min(most_by_portal_, walk_from(at));
  for (std::uint32_t candidate = block.first; candidate < block.end; ++candidate) {
    least = std::min(least, by_way_of(candidates_[candidate], position));
  }
  return least;
}

}  // namespace gridpath
