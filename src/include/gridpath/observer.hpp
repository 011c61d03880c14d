#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "gridpath/basics.hpp"

namespace gridpath {

/// The work done on a query so far.
struct Counters {
  /// For an algorithm that does not count.
  static constexpr std::uint64_t unknown = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;

  friend bool operator==(Counters, Counters) = default;
};

inline std::optional<std::uint64_t> if_known(std::uint64_t count) {
  return count == Counters::unknown ? std::nullopt : std::optional(count);
}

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
