#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/extent.hpp"
#include "gridpath/basics.hpp"

namespace gridpath {

inline constexpr double min_cell_cost = 1e-9;
inline constexpr double max_cell_cost = 1e9;

/// Code that adds costs as 64-bit integers, as that of crowds does, takes only this range.
inline constexpr double min_fixed_point_cost = 0.001;
inline constexpr double max_fixed_point_cost = 10'000;

[[nodiscard]] constexpr bool is_valid_cost(double cost) {
  // As a float, the least cost is a little less.
  return cost == wall || (cost >= static_cast<float>(min_cell_cost) && cost <= max_cell_cost);
}

void require_valid_cost(double cost);
/// Throws an `Error` unless a cell of a crowd's map may have this cost.
void require_crowd_cost(double cost);

/// This share of any double is just over half of its last place, so that adding it rounds up.
inline constexpr double least_step_share = 0x1.0000000000001p-53;

/// Returns the cost of a path after a further step. It is always higher than `so_far`, even if the
/// step is lost in rounding, so that a path can be read back from the costs of its cells.
[[nodiscard]] inline double after_step(double so_far, double step) {
  return so_far + std::max(step, so_far * least_step_share);
}

/// Holds each cell's cost. A cell is stored as one byte, its class, which indexes a table of costs.
/// Once there have been over 256 different costs, each cell is stored as a double, and copies share
/// those until one of them changes.
class CellCosts {
 public:
  CellCosts() = default;
  /// Throws an `Error` unless each class that occurs has a valid cost.
  CellCosts(std::vector<std::uint8_t> classes, std::span<const double> cost_of_class);
  /// Returns costs that read the caller's array `classes` without copying it, until `set` is
  /// called. Copies share the array too. The caller may change a cell to any class that has a cost.
  [[nodiscard]] static CellCosts borrowing(std::span<const std::uint8_t> classes,
                                           std::span<const double> cost_of_class);

  /// Returns a copy that borrows the classes of these costs, which must then outlive it unchanged.
  [[nodiscard]] CellCosts borrowed_copy() const;

  [[nodiscard]] double operator[](CellIndex cell) const {
    return doubles_.empty() ? cost_of_class_[classes()[cell]] : doubles_[cell];
  }
  /// True if a free cell may cost other than 1. Once true, it stays true.
  [[nodiscard]] bool vary() const { return vary_; }
  void expect_to_vary() { vary_ = true; }
  /// Makes `vary` and the cheapest of `range` answer as if a cell had this cost. A graph of the map
  /// then has the same heuristic, whether it was built before or after such a cell came and went.
  void expect(double cost) {
    vary_ = vary_ || cost != 1;
    least_expected_ = std::min(least_expected_, cost);
  }
  [[nodiscard]] double least_expected() const { return least_expected_; }

  /// Makes room for this many cells in all.
  void reserve(std::size_t cells) { own_.reserve(cells); }
  /// Adds cells at the end. Throws an `Error` at the first cost that is not valid.
  void append(std::span<const double> costs) { append(costs, require_valid_cost); }
  /// Adds cells at the end, whose costs the rules may have raised past `max_cell_cost`.
  void append_unchecked(std::span<const double> costs) {
    append(costs, [](double) {});
  }
  /// Sets a cell's cost, which must be positive.
  void set(CellIndex cell, double cost);
  void own_classes();

  struct Range {
    double cheapest;
    double dearest;
  };
  /// Returns the least and the highest cost of the free cells, or 1 for both if there are none.
  [[nodiscard]] Range range() const;
  /// Returns a byte for each cell, which is 1 for a free cell and 0 for a wall.
  [[nodiscard]] std::vector<std::uint8_t> free_flags() const;
  [[nodiscard]] std::size_t bytes() const {
    return own_.size() + (doubles_.size() * sizeof(double));
  }

  // The costs are in `doubles()` unless that is empty, and else in `classes()` and their table.
  [[nodiscard]] std::span<const std::uint8_t> classes() const {
    return borrowed_.empty() ? std::span(own_) : borrowed_;
  }
  [[nodiscard]] std::span<const double> cost_of_class() const { return cost_of_class_; }
  [[nodiscard]] std::span<const double> doubles() const { return doubles_; }

 private:
  void append(std::span<const double> costs, void (*check)(double));
  /// Returns the doubles for a change, after copying them if they are shared.
  std::vector<double>& own_doubles();
  void take_table(std::span<const double> cost_of_class);
  /// True if class 0 is a wall and class 1 costs 1, so that the classes equal `free_flags()`.
  [[nodiscard]] bool are_flags() const;
  [[nodiscard]] std::size_t class_for(double cost);

  std::vector<std::uint8_t> own_;
  std::span<const std::uint8_t> borrowed_;
  std::vector<double> cost_of_class_{wall, 1};
  std::shared_ptr<std::vector<double>> shared_doubles_;
  /// This views all of `shared_doubles_`, and saves a step through memory in reading a cost.
  std::span<double> doubles_;
  /// Speeds up finding a cost's class: maps a hash of the cost to the class last found for it.
  std::vector<std::uint8_t> guesses_;
  bool vary_ = false;
  double least_expected_ = wall;
};

}  // namespace gridpath
