#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

class Pathfinder;

/// The exact cost of every cell to or from the nearest of some sources, under a pathfinder's rules
/// and whatever its algorithm. It keeps the map alive and holds 8 bytes a cell, or up to 72 if
/// turns cost, so keep it for many fields. Threads may read it at once while it and the map stand
/// still.
class Field {
 public:
  explicit Field(const Pathfinder& pathfinder);
  Field(Field&&) noexcept;
  Field& operator=(Field&&) noexcept;
  ~Field();

  /// A whole field. Blocked sources are passed over. Cells that cost more than `max_cost` are not
  /// reached, and take no time.
  void compute(Flow flow, std::span<const Point> sources, double max_cost = wall);

  /// Drops the field and begins another, for `advance`.
  void start(Flow flow, std::span<const Point> sources, double max_cost = wall);
  /// Expands at most `budget` cells, and returns whether the field is whole. Clearing the last
  /// field and taking in what has changed on the map keep in step with the budget too. Until it is
  /// whole, a cell that is reached has a way, but perhaps not its best, and a cell whose way a
  /// change may have cut is not reached.
  bool advance(std::uint64_t budget);
  /// Makes the field what a new one would be, in time in step with the cells whose cost changes. It
  /// starts again only if turns cost, or if the map has had to be prepared again.
  void mend();

  /// Row by row, with `wall` for a cell that is not reached. Valid until the field next changes.
  /// While `advance` is still clearing or taking in a change, it has to make a copy, which `cost`
  /// does not.
  [[nodiscard]] std::span<const double> costs() const;
  /// `wall` outside the map too.
  [[nodiscard]] double cost(Point cell) const;
  /// The offset of the next cell on a shortest way to the nearest source, or under `Flow::from`
  /// back to it; 0,0 at a source and where there is none. If turns cost, give the offset of the
  /// last step as `heading`, since a unit that is under way may do better to go straight on.
  [[nodiscard]] Point direction(Point cell, Point heading = {}) const;
  /// Every cell of that way, in the order of travel.
  [[nodiscard]] std::vector<Point> path(Point cell) const;
  /// The place among the sources of the one at the end of that way.
  [[nodiscard]] std::optional<std::size_t> nearest(Point cell) const;
  /// The same for all cells, row by row, with -1 for none.
  [[nodiscard]] std::vector<std::int32_t> all_nearest() const;

  /// Those that are reached, in reading order.
  [[nodiscard]] std::vector<Point> cells() const;
  [[nodiscard]] std::size_t reached() const;
  /// Nodes since the start, those of mending included.
  [[nodiscard]] std::uint64_t expanded() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridpath
