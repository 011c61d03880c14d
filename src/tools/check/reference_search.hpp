#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "check/step_rules.hpp"
#include "grid/path.hpp"

namespace gridpath {

/// This is the right answer to a query, from the reference search or from a scenario.
struct ReferenceResult {
  /// This is the cost of a shortest path, or nothing if there is no path.
  std::optional<double> cost;
  /// A right answer's cost may differ from `cost` by this much.
  double tolerance = 0;
  /// This is the fewest steps of any path. It is found only for algorithms that guarantee it.
  std::optional<double> fewest_steps;
};

enum class Measure : std::uint8_t { cost, steps };

/// Returns the least cost or the fewest steps from start to goal, or nothing if there is no path.
/// Every other search is checked against this one, so it is written to be plainly right, not fast.
[[nodiscard]] std::optional<double> reference_search(const StepRules& rules, Query query,
                                                     Measure measure = Measure::cost);

[[nodiscard]] std::optional<double> reference_search(const StepRules& rules, Point start,
                                                     const Itinerary& itinerary,
                                                     Measure measure = Measure::cost);

/// Returns each cell's cost from or to the nearest source, row by row, with `wall` for no path.
[[nodiscard]] std::vector<double> reference_field(const StepRules& rules, Flow flow,
                                                  std::span<const Point> sources);

/// Holds the cells on which an itinerary may end. Its arguments must outlive it.
class Ends {
 public:
  Ends(const StepRules& rules, const Itinerary& itinerary);

  [[nodiscard]] bool contains(Point cell) const;
  [[nodiscard]] bool any_of(const std::function<bool(Point)>& test) const;

 private:
  Extent map_;
  const Itinerary* itinerary_;
  /// Where `within` is not just a number of columns and rows, this flags each cell that is in
  /// range.
  std::vector<bool> is_end_;
};

/// This finds shortest any-angle paths to check others against, by A* on the visibility graph of
/// the walls' corners, whose edges are found on first use. Threads may share one object.
class PlaneReference {
 public:
  explicit PlaneReference(const StepRules& rules);

  /// Returns the length of the shortest any-angle path through all the cells, in order.
  [[nodiscard]] ReferenceResult shortest_through(std::span<const Point> cells, Anchor anchor) const;

 private:
  struct WallCorner {
    Point point;
    /// The slant is 1 if the corner's wall lies to the north-west or the south-east, and else -1.
    int slant;
  };

  [[nodiscard]] bool fits(Point cell) const {
    return extent_.contains(cell) && fits_[extent_.index_of(cell)] != 0;
  }
  [[nodiscard]] bool joins_end(Point end, Point point) const;
  [[nodiscard]] const std::vector<std::uint32_t>& neighbours_of(std::uint32_t corner) const;
  [[nodiscard]] double shortest(Point start, Point goal) const;

  Extent extent_;
  std::vector<std::uint8_t> fits_;
  std::vector<WallCorner> corners_;
  mutable std::vector<std::once_flag> is_known_;
  mutable std::vector<std::vector<std::uint32_t>> neighbours_;
};

}  // namespace gridpath
