#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

class Pathfinder;

/// A field holds the exact cost of every cell to or from the nearest of some sources. It follows a
/// pathfinder's rules, whatever its algorithm, and keeps the map alive. It takes 8 bytes a cell, or
/// up to 72 with a turn cost, so reuse it. Threads may read it at once while neither it nor the map
/// changes.
class Field {
 public:
  /// Makes a field on the pathfinder's map, in which no cell is reached yet.
  explicit Field(const Pathfinder& pathfinder);
  Field(Field&&) noexcept;
  Field& operator=(Field&&) noexcept;
  ~Field();

  /// Computes a whole field. Blocked sources are ignored. Cells that cost more than `max_cost` are
  /// not reached, and take no time. Throws an `Error` if there is no source, a source is outside
  /// the map, or `max_cost` is negative or NaN.
  ///
  /// On a large map this uses `PrepareOptions::workers`, and calls `goes_on`, if that is set, about
  /// every 20 ms. If it returns false, an `Error` of the kind `cancelled` is thrown, and the field
  /// is left as `start` leaves it.
  void compute(Flow flow, std::span<const Point> sources, double max_cost = wall,
               const std::function<bool()>& goes_on = {});

  /// Begins a new field, which `advance` then computes in parts. Throws as `compute` does.
  void start(Flow flow, std::span<const Point> sources, double max_cost = wall);
  /// Expands at most `budget` cells, and returns true once the field is complete. The budget also
  /// limits the work of clearing the last field and following changes of the map. Until the field
  /// is complete, a reached cell has a path but perhaps not its best, and a cell whose path a
  /// change may have cut counts as not reached. Throws an `Error` if no field was started.
  bool advance(std::uint64_t budget);
  /// Brings the field up to date after the map has changed, in time proportional to the number of
  /// cells whose cost changes. It starts from scratch only with a turn cost, or if the map had to
  /// be prepared again. Throws an `Error` if no field was started.
  void mend();

  /// Returns the costs row by row, with `wall` for a cell that is not reached, valid until the
  /// field next changes. While `advance` is part way through erasing the last field or applying a
  /// change of the map, this call has to copy all costs, which `cost` never does.
  [[nodiscard]] std::span<const double> costs() const;
  /// Returns a cell's cost, or `wall` if the cell is not reached or is outside the map.
  [[nodiscard]] double cost(Point cell) const;
  /// Returns the offset of the next cell on a shortest path towards the nearest source, also under
  /// `Flow::from`. It is long at a portal and where edges meet. It is 0,0 at a source and at a cell
  /// that is not reached. With a turn cost, give the offset of the unit's last step as `heading`,
  /// since going straight on may then be cheaper.
  [[nodiscard]] Point direction(Point cell, Point heading = {}) const;
  /// Returns every cell between `cell` and its nearest source in the order of travel, or no cells
  /// if `cell` is not reached.
  [[nodiscard]] std::vector<Point> path(Point cell) const;
  /// Returns the position of the cell's nearest source in the list of sources, or nothing if the
  /// cell is not reached.
  [[nodiscard]] std::optional<std::size_t> nearest(Point cell) const;
  /// Returns `nearest` for all cells, row by row, with -1 for a cell that is not reached.
  [[nodiscard]] std::vector<std::int32_t> all_nearest() const;

  /// Returns the cells that are reached, row by row.
  [[nodiscard]] std::vector<Point> cells() const;
  /// Returns the number of cells that are reached.
  [[nodiscard]] std::size_t reached() const;
  /// Returns the number of nodes expanded since `start` or `compute`, including those of `mend`.
  [[nodiscard]] std::uint64_t expanded() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridpath
