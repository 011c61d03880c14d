#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/direction.hpp"
#include "gridpath/error.hpp"

namespace gridpath::cell_hub {

/// A sequence of steps: a single direction, or a number that `Routes` has given out.
using Route = std::uint32_t;

/// Routes that are each two others end to end. The lowest bit of a number reverses its route.
class Routes {
 public:
  [[nodiscard]] static Route reversed(Route route) {
    return route < single_steps ? Route{opposite(static_cast<Direction>(route))} : route ^ 1;
  }

  [[nodiscard]] Route join(Route first, Route second) {
    if (halves_.size() >= most_joins) {
      throw Error("the map is too large for hub; use astar or hpa", ErrorKind::too_large);
    }
    halves_.push_back({first, second});
    return static_cast<Route>(single_steps + (2 * (halves_.size() - 1)));
  }

  template <class Visit>
  void for_each_step(Route route, Visit& visit) const {
    while (route >= single_steps) {
      const auto [first, second] = halves_[(route - single_steps) / 2];
      const bool is_reversed = (route & 1) != 0;
      for_each_step(is_reversed ? reversed(second) : first, visit);
      route = is_reversed ? reversed(first) : second;
    }
    visit(static_cast<Direction>(route));
  }

 private:
  static constexpr Route single_steps = 8;
  static constexpr std::size_t most_joins = 2'000'000'000;

  std::vector<std::array<Route, 2>> halves_;
};

}  // namespace gridpath::cell_hub
