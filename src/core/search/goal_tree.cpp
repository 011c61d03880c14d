#include "search/goal_tree.hpp"

namespace gridpath {

void GoalTree::assign(std::span<const Point> goals, int within) {
  if (within == within_ && std::ranges::equal(goals, given_)) {
    return;
  }
  given_.assign(goals.begin(), goals.end());
  within_ = within;
  goals_ = given_;
  boxes_.resize((2 * goals.size()) - 1);
  build(0, goals_, within);
}

void GoalTree::build(std::size_t node, std::span<Point> goals, int within) {
  const auto [left, right] = std::ranges::minmax(goals, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(goals, {}, &Point::y);
  boxes_[node] = {{left.x - within, top.y - within}, {right.x + within + 1, bottom.y + within + 1}};
  if (const std::size_t half = goals.size() / 2; half > 0) {
    std::ranges::nth_element(goals, goals.begin() + static_cast<std::ptrdiff_t>(half), {},
                             right.x - left.x > bottom.y - top.y ? &Point::x : &Point::y);
    build(node + 1, goals.first(half), within);
    build(node + (2 * half), goals.subspan(half), within);
  }
}

}  // namespace gridpath
