#include "grid/path.hpp"

#include <bit>
#include <iterator>

#include "support/sort.hpp"

namespace gridpath {

void Path::add_leg_to(Point point) {
  if (size_ >= 1) {
    const Point last = points_[size_ - 1];
    if (point == last) {
      return;
    }
    if (size_ >= 2 && sign(point - last) == sign(last - points_[size_ - 2])) {
      --size_;
    }
  }
  push_back(point);
}

double euclidean_length(PathView path) {
  double length = 0;
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    length += euclidean_length(Point(path[leg]) - path[leg - 1]);
  }
  return length;
}

std::size_t count_steps(PathView path, PathForm form) {
  if (form != PathForm::turns) {
    return path.empty() ? 0 : path.size() - 1;
  }
  std::size_t steps = 0;
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    steps += longer_side(Point(path[leg]) - path[leg - 1]);
  }
  return steps;
}

void cut_loops(Path& cells, std::vector<std::uint64_t>& visits) {
  const std::span points(cells.make_room(0), cells.size());
  const auto visit = [](PackedPoint cell, std::size_t place) {
    return (std::uint64_t{std::bit_cast<std::uint32_t>(cell)} << 32) | place;
  };
  visits.clear();
  for (const PackedPoint cell : points) {
    visits.push_back(visit(cell, visits.size()));
  }
  sort_range(visits);
  std::size_t kept = 0;
  for (std::size_t place = 0; place < points.size(); ++place) {
    const auto after_last = std::ranges::lower_bound(visits, visit(points[place], points.size()));
    place = static_cast<std::uint32_t>(*std::prev(after_last));
    points[kept++] = points[place];
  }
  cells.set_size(kept);
}

void keep_turns(PathView path, Path& turns) {
  turns.clear();
  for (const Point point : path) {
    turns.add_leg_to(point);
  }
}

}  // namespace gridpath
