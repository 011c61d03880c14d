#include "check/plane_reference.hpp"

#include <functional>
#include <queue>

#include "check/plane_rules.hpp"

namespace gridpath {
namespace {

double length_between(Point from, Point to) { return std::hypot(to.x - from.x, to.y - from.y) / 2; }

/// A path can bend round a corner only along lines that do not run into its wall.
bool grazes(int slant, Point line) { return slant * line.x * line.y <= 0; }

}  // namespace

PlaneReference::PlaneReference(const StepRules& rules) : extent_(rules.grid().extent()) {
  const StepRules remembering = rules.remembering();
  for_each_point(extent_, [&](Point cell) { fits_.push_back(remembering.fits(cell) ? 1 : 0); });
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

Truth PlaneReference::truth(std::span<const Point> cells, Anchor anchor) const {
  double length = std::ranges::all_of(cells, [this](Point cell) { return fits(cell); }) ? 0 : wall;
  for (std::size_t leg = 1; leg < cells.size() && length < wall; ++leg) {
    length += shortest(end_in_plane(cells[leg - 1], anchor), end_in_plane(cells[leg], anchor));
  }
  return length < wall ? Truth{length, 1e-9 * length} : Truth{};
}

}  // namespace gridpath
