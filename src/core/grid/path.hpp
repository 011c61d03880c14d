#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/point.hpp"

namespace gridpath {

enum class PathForm : std::uint8_t {
  cells,      ///< Every cell from start to goal.
  turns,      ///< Both ends, and the cells at which the direction changes.
  any_angle,  ///< Points joined by segments at any angle.
  plane,      ///< The same between points of the plane, in half cells.
};

constexpr bool is_of_segments(PathForm form) {
  return form == PathForm::any_angle || form == PathForm::plane;
}

using PathView = std::span<const PackedPoint>;

/// A list of points whose memory is kept from one query to the next.
class Path {
 public:
  [[nodiscard]] PathView view() const { return {points_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void clear() { size_ = 0; }
  void push_back(Point point) {
    make_room(size_ + 1)[size_] = pack(point);
    ++size_;
  }
  void assign(PathView points) {
    std::ranges::copy(points, make_room(points.size()));
    size_ = points.size();
  }
  void reverse() { std::reverse(points_.data(), points_.data() + size_); }

  /// Adds a straight or diagonal leg to a list of turning points. A leg of no length adds
  /// nothing, and one that carries straight on moves the last point.
  void add_leg_to(Point point);

  /// Memory for at least `count` points, for a caller that writes them and then calls `set_size`.
  PackedPoint* make_room(std::size_t count) {
    if (count > points_.size()) [[unlikely]] {
      points_.resize(2 * count);
    }
    return points_.data();
  }
  void set_size(std::size_t size) { size_ = size; }

 private:
  std::vector<PackedPoint> points_;
  std::size_t size_ = 0;
};

/// The number of single steps along a path, or of segments if it is at any angle.
std::size_t count_steps(PathView path, PathForm form = PathForm::turns);

double euclidean_length(PathView path);

/// Replaces `turns` with the turning points of a path in either form.
void keep_turns(PathView path, Path& turns);

}  // namespace gridpath
