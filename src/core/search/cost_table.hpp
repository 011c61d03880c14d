#pragma once

#include <span>

#include "gridpath/basics.hpp"

namespace gridpath {

/// The costs from each of some cells to each of some others. They start as `wall`.
struct CostTable {
  std::span<const Point> from;
  std::span<const Point> to;
  std::span<double> costs;

  [[nodiscard]] std::span<double> row(std::size_t number) const {
    return costs.subspan(number * to.size(), to.size());
  }
};

}  // namespace gridpath
