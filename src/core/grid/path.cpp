#include "grid/path.hpp"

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
  std::size_t steps = 0;
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    steps += is_of_segments(form) ? 1 : longer_side(Point(path[leg]) - path[leg - 1]);
  }
  return steps;
}

void keep_turns(PathView path, Path& turns) {
  turns.clear();
  for (const Point point : path) {
    turns.add_leg_to(point);
  }
}

}  // namespace gridpath
