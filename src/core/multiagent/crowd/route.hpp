#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <vector>

#include "grid/point.hpp"

namespace gridpath::world {

/// The cells that a unit means to pass. Place 0 is its own.
class Route {
 public:
  [[nodiscard]] std::size_t steps() const { return last_first_.size() - 1; }
  [[nodiscard]] Point operator[](std::size_t place) const { return last_first_[steps() - place]; }
  /// Its own cell, if it has no steps.
  [[nodiscard]] Point next() const { return (*this)[std::min<std::size_t>(1, steps())]; }
  [[nodiscard]] Point end() const { return last_first_.front(); }
  [[nodiscard]] std::size_t diagonal_steps() const {
    unsigned count = 0;
    for (std::size_t place = 1; place < last_first_.size(); ++place) {
      const PackedPoint one = last_first_[place - 1];
      const PackedPoint other = last_first_[place];
      count += (one.x ^ other.x) & (one.y ^ other.y) & 1;
    }
    return count;
  }
  [[nodiscard]] std::vector<Point> cells() const {
    return {last_first_.rbegin(), last_first_.rend()};
  }

  void reserve(std::size_t cells) { last_first_.reserve(cells); }
  void reset(Point at) { last_first_.assign(1, pack(at)); }
  void set(std::size_t place, Point cell) { last_first_[steps() - place] = pack(cell); }
  void drop_first(std::size_t count) { last_first_.resize(last_first_.size() - count); }
  void keep_steps(std::size_t count) {
    last_first_.erase(last_first_.begin(),
                      last_first_.end() - static_cast<std::ptrdiff_t>(count + 1));
  }
  void prepend(Point cell) { last_first_.push_back(pack(cell)); }

 private:
  std::vector<PackedPoint> last_first_{PackedPoint{}};
};

}  // namespace gridpath::world
