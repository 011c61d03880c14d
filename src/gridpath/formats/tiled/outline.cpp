#include "gridpath/formats/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "gridpath/error.hpp"
#include "gridpath/support/message.hpp"

namespace gridpath::tiled {
namespace {

/// Tiled rounds places to six digits, so a shape that was snapped to the grid may pass it a little.
constexpr double graze = 1e-3;

/// The first of the cells along a side that lie between `low` and `high`, and the one past them.
std::pair<int, int> cells_between(double low, double high, int side) {
  const auto on_map = [&](double place) {
    return static_cast<int>(std::clamp<double>(place, 0, side));
  };
  return {on_map(std::floor(low + graze)), on_map(std::ceil(high - graze))};
}

}  // namespace

bool OutlineFiller::fill(std::span<const PlanePoint> corners) {
  has_reached_ = false;
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &PlanePoint::y);
  const auto [first, end] = cells_between(top.y, bottom.y, stack_->extent().height);
  for (int y = first; y < end; ++y) {
    spend(corners.size());
    fill_row(corners, y);
  }
  return has_reached_;
}

/// A cell is reached if an edge runs through it, or else if its middle is inside.
void OutlineFiller::fill_row(std::span<const PlanePoint> corners, int y) {
  const double middle = y + 0.5;
  std::vector<double> crossings;
  PlanePoint from = corners.back();
  for (const PlanePoint to : corners) {
    const auto x_at = [&](double level) {
      return from.x + ((to.x - from.x) * (level - from.y) / (to.y - from.y));
    };
    const double top = std::max(std::min(from.y, to.y), y + graze);
    const double bottom = std::min(std::max(from.y, to.y), y + 1 - graze);
    if (top <= bottom) {
      const double a = from.y == to.y ? from.x : x_at(top);
      const double b = from.y == to.y ? to.x : x_at(bottom);
      fill_between(std::min(a, b), std::max(a, b), y);
    }
    if ((from.y < middle) != (to.y < middle)) {
      crossings.push_back(x_at(middle));
    }
    from = to;
  }
  std::ranges::sort(crossings);
  for (std::size_t pair = 0; pair + 1 < crossings.size(); pair += 2) {
    fill_between(crossings[pair], crossings[pair + 1], y);
  }
}

void OutlineFiller::fill_between(double left, double right, int y) {
  const auto [first, end] = cells_between(left, right, stack_->extent().width);
  spend(std::max(end - first, 0));
  has_reached_ |= first < end;
  for (int x = first; x < end; ++x) {
    stack_->lay({x, y}, wall);
  }
}

void OutlineFiller::spend(std::uint64_t steps) {
  const std::uint64_t limit = 50'000'000 + (2 * stack_->extent().cell_count());
  steps_ += steps;
  if (steps_ > limit) {
    throw Error(concat("the shapes cover more than the limit of ", limit, " cells between them"));
  }
}

}  // namespace gridpath::tiled
