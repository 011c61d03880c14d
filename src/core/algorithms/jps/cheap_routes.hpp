#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "algorithms/jps/odd_cells.hpp"
#include "grid/move_graph.hpp"

namespace gridpath {

/// Holds the cheap cells in columns, for vector code. Copies of the first fill the last vector.
struct CheapCellColumns {
  static constexpr std::size_t most_lanes = 16;
  using Column = std::array<std::int32_t, OddCells::most_listed>;

  std::size_t size = 0;
  /// This is what a step to the side adds to a path that is longer than it is wide.
  std::int32_t sideways = 0;
  alignas(64) Column x{};
  alignas(64) Column y{};
  /// These hold what a straight and a diagonal step save by entering each cell.
  alignas(64) Column straight_saving{};
  alignas(64) Column diagonal_saving{};

  friend bool operator==(const CheapCellColumns&, const CheapCellColumns&) = default;
};

/// Holds the cost of the best route between every two cheap cells if the map had no walls and no
/// dear cells. Costs are in fixed point, and are rounded down. It is empty if the cheap cells are
/// too many to list, or if a path can save by passing a cell that it does not enter.
class CheapRoutes {
 public:
  /// These are the costs of usual steps. Their ratio is a convergent of √2 from below.
  static constexpr std::int32_t straight = 5'741;
  static constexpr std::int32_t diagonal = 8'119;

  /// Both arguments must outlive this object.
  CheapRoutes(const MoveGraph& graph, const OddCells& odd_cells);
  void update();

  [[nodiscard]] const CheapCellColumns& cells() const { return cells_; }
  /// Returns the place of a cheap cell in `cells()`, or nothing if another cell has the same hash.
  [[nodiscard]] std::optional<std::size_t> guess_entry(Point cell) const {
    const std::size_t entry = guesses_[hash_of(cell)];
    const bool is_right = entry < cells_.size && Point{cells_.x[entry], cells_.y[entry]} == cell;
    return is_right ? std::optional(entry) : std::nullopt;
  }
  /// Writes each cheap cell's cost to `goal`.
  void find_costs_to(Point goal, CheapCellColumns::Column& costs) const;

  [[nodiscard]] std::size_t bytes() const { return routes_.size() * sizeof(std::int32_t); }

 private:
  static constexpr int guess_bits = 11;

  static std::size_t hash_of(Point cell) {
    return (std::bit_cast<std::uint32_t>(pack(cell)) * 0x9e37'79b9U) >> (32 - guess_bits);
  }

  [[nodiscard]] CheapCellColumns list_cells() const;
  /// Returns the cost from `from` to `to` with no other cheap cell between them.
  [[nodiscard]] std::int32_t direct_cost(std::size_t from, Point to, std::int32_t straight_saving,
                                         std::int32_t diagonal_saving) const;

  const MoveGraph* graph_;
  const OddCells* odd_cells_;
  CheapCellColumns cells_;
  std::array<std::uint8_t, 1 << guess_bits> guesses_{};
  /// Each row holds the costs of the routes to one cell.
  std::vector<std::int32_t> routes_;
};

/// Such a function returns the least cost from a point to one of `cells` and on to the goal.
using CostByCheapCells = std::int32_t(const CheapCellColumns& cells,
                                      const CheapCellColumns::Column& to_goal, Point from);

/// Returns the `CostByCheapCells` that is compiled for the SIMD instruction set in use.
[[nodiscard]] CostByCheapCells* cost_by_cheap_cells();

}  // namespace gridpath
