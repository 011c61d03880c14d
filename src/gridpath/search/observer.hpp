#pragma once

#include "gridpath/grid/point.hpp"

namespace gridpath {

/// Hears a search, step by step.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;
  /// A node goes on the open list, with its cost so far and the estimate of the rest. A root is its
  /// own parent.
  virtual void on_reach(Point at, Point parent, double g, double h) = 0;
  virtual void on_expand(Point at) = 0;
};

}  // namespace gridpath
