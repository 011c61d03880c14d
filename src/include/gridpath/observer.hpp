#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "gridpath/basics.hpp"

namespace gridpath {

/// This counts the work done on a query so far. The manual's page on algorithms says which
/// algorithms count differently.
struct Counters {
  /// A count has this value if the algorithm does not keep it.
  static constexpr std::uint64_t unknown = std::numeric_limits<std::uint64_t>::max();

  /// This counts the nodes that the search has taken from its open list.
  std::uint64_t expanded = 0;
  /// This counts the nodes that the search has put on its open list.
  std::uint64_t generated = 0;

  friend bool operator==(Counters, Counters) = default;
};

/// Returns the count, or nothing if it is `Counters::unknown`.
inline std::optional<std::uint64_t> if_known(std::uint64_t count) {
  return count == Counters::unknown ? std::nullopt : std::optional(count);
}

/// Derive from this class to be told of each step of a search; see `QueryOptions::observer`.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;
  /// The search calls this when it puts the node `at` on the open list. `g` is the cost so far, and
  /// `h` the heuristic's estimate of the rest. A root is its own parent.
  virtual void on_reach(Point at, Point parent, double g, double h) = 0;
  /// The search calls this when it expands the node `at`.
  virtual void on_expand(Point at) = 0;
};

}  // namespace gridpath
