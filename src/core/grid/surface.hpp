#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/direction.hpp"
#include "gridpath/elevation.hpp"

namespace gridpath {

/// Returns e to the power of `x`, which lies from 0 to 40, to a few units in the last place. Unlike
/// `std::exp` it gives the same bits on every platform, and compilers can vectorise it.
[[nodiscard]] inline double portable_exp(double x) {
  // The sum is so large that it has no fraction, and its lowest bits hold x / ln 2, rounded.
  constexpr double shifter = 0x1.8p52;
  const double shifted = (x * 1.4426950408889634) + shifter;
  const double twos = shifted - shifter;
  const double rest = (x - (twos * 0x1.62e42fee00000p-1)) - (twos * 0x1.a39ef35793c76p-33);
  // This is Taylor's series up to the 13th power, in a form whose halves can be worked out at once.
  const double square = rest * rest;
  const auto in_squares = [square](auto... factors) {
    double sum = 0;
    ((sum = (sum * square) + factors), ...);
    return sum;
  };
  const double even =
      in_squares(1 / 479001600.0, 1 / 3628800.0, 1 / 40320.0, 1 / 720.0, 1 / 24.0, 1 / 2.0, 1.0);
  const double odd = in_squares(1 / 6227020800.0, 1 / 39916800.0, 1 / 362880.0, 1 / 5040.0,
                                1 / 120.0, 1 / 6.0, 1.0);
  return (even + (rest * odd)) *
         std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
}

/// Says what a step of one length costs on a slope, and how steep it may be.
class SlopedStep {
 public:
  SlopedStep(Rules rules, double length);

  /// Returns the cost of the step if it gains the height `rise`, and its terrain costs `terrain`
  /// for each unit of length. `Formula` must be the rules' `walk`. There are no branches, so that a
  /// loop over many steps can be vectorised.
  template <Walk Formula>
  [[nodiscard]] double cost(double terrain, double rise) const {
    const double climbing = std::max(rise * climb_.up, -rise * climb_.down);
    if constexpr (Formula == Walk::tobler) {
      // No map may have a step that reaches this limit, unless an edit opens it.
      constexpr double most_exponent = 40;
      const double exponent = std::min(3.5 * std::abs((rise * per_run_) + 0.05), most_exponent);
      return (terrain * (run_ * least_tobler_pace) * portable_exp(exponent)) + climbing;
    } else if constexpr (Formula == Walk::langmuir) {
      const double downhill = -rise > most_gentle_drop_ ? -langmuir_descent : langmuir_descent;
      return (run_ * (langmuir_pace + terrain)) + (rise * (rise > 0 ? langmuir_ascent : downhill)) +
             climbing;
    } else {
      return (terrain * length_) + climbing;
    }
  }
  [[nodiscard]] double cost(double terrain, double rise) const;

  /// True if the step is not too steep. It is false if `rise` is NaN.
  [[nodiscard]] bool allows(double rise) const { return rise <= most_rise_ && -rise <= most_drop_; }
  /// True if Tobler's formula makes the step take over 10^13 times as long as on level ground.
  [[nodiscard]] bool is_beyond_formula(double rise) const {
    return walk_ == Walk::tobler && 3.5 * std::abs((rise * per_run_) + 0.05) > 30;
  }
  /// Returns a lower bound on the step's cost at any slope, if its terrain costs at least
  /// `terrain`.
  [[nodiscard]] double least_cost(double terrain) const;

 private:
  /// Tobler's hiking function (1993) has a top speed of 6 km/h, which is this many seconds a metre.
  static constexpr double least_tobler_pace = 0.6;
  // These are Langmuir's (1984) seconds for a metre of level ground, of ascent and of descent, as
  // GRASS's r.walk has them. A gentle descent saves its time, and a steeper one costs it.
  static constexpr double langmuir_pace = 0.72;
  static constexpr double langmuir_ascent = 6;
  static constexpr double langmuir_descent = 1.9998;
  static constexpr double steepest_gentle_descent = 0.2125;

  Walk walk_;
  Climb climb_;
  double length_;
  /// The run is the step's level length in the unit of the heights.
  double run_;
  double per_run_;
  double most_gentle_drop_;
  double most_rise_;
  double most_drop_;
};

/// Holds the shape of the ground for `MoveGraph`: the true lengths of steps, which in degrees
/// change from row to row, and any heights with the rules for slopes.
class Surface {
 public:
  /// The surface shares the heights of the rules, if they have any.
  Surface(Rules rules, Extent map);

  /// Returns the heights, or null if the ground is level.
  [[nodiscard]] const Elevation* elevation() const { return elevation_ ? &*elevation_ : nullptr; }
  [[nodiscard]] bool varies_by_row() const { return rows_.size() > 1; }
  /// Returns a step in `moves`. `row` is the upper of its two cells' rows, and may be off the map.
  [[nodiscard]] const SlopedStep& step_for(Direction direction, int row) const {
    return rows_[std::clamp(row, 0, static_cast<int>(rows_.size()) - 1)]
                [kind_of(direction, is_diagonal(direction) && has_square_cells_)];
  }
  /// Returns a straight step that is no longer than any of the map, and whose length times √2 is no
  /// longer than a diagonal of true length.
  [[nodiscard]] const SlopedStep& shortest_step() const { return shortest_; }

  [[nodiscard]] double cost(CellIndex from, CellIndex to, Direction direction,
                            double terrain) const {
    return step_between(from, to, direction, is_diagonal(direction) && has_square_cells_)
        .cost(terrain, heights_ == nullptr ? 0 : heights_[to] - heights_[from]);
  }
  /// These two take any step between two cells, and count it as level if a height is missing.
  [[nodiscard]] double cost_if_unknown_is_level(CellIndex from, CellIndex to, Direction heading,
                                                bool is_corner_step, double terrain) const {
    return step_between(from, to, heading, is_corner_step).cost(terrain, known_rise(from, to));
  }
  [[nodiscard]] bool is_too_steep(CellIndex from, CellIndex to, Direction heading,
                                  bool is_corner_step) const {
    return !step_between(from, to, heading, is_corner_step).allows(known_rise(from, to));
  }

  /// Takes the steps that are too steep from `moves`, for the cells of `area`. Under `Flow::to` a
  /// direction stands for the step from that neighbour into the cell.
  void forbid_steep_steps(Area area, Flow flow, std::span<DirectionSet> moves) const;
  /// Throws an `Error` if one of the `moves` is too steep for the formula of the rule `walk`.
  void require_gentle(std::span<const DirectionSet> moves) const;
  /// Does the same for any one step.
  void require_gentle(CellIndex from, CellIndex to, Direction heading, bool is_corner_step) const;

 private:
  /// A row has a step along it, one to the next row, and one across a corner to the next row.
  using RowSteps = std::array<SlopedStep, 3>;

  [[nodiscard]] static std::size_t kind_of(Direction heading, bool is_corner_step) {
    return is_corner_step ? 2 : static_cast<std::size_t>(heading == north || heading == south);
  }
  [[nodiscard]] const SlopedStep& step_between(CellIndex from, CellIndex to, Direction heading,
                                               bool is_corner_step) const {
    return rows_[varies_by_row() ? std::min(from, to) / extent_.width : 0]
                [kind_of(heading, is_corner_step)];
  }
  [[nodiscard]] double known_rise(CellIndex from, CellIndex to) const {
    const double rise = heights_ == nullptr ? 0 : heights_[to] - heights_[from];
    return std::isnan(rise) ? 0 : rise;
  }

  Extent extent_;
  std::optional<Elevation> elevation_;
  const double* heights_ = nullptr;
  bool has_square_cells_;
  /// A flat map has only one of these, for all its rows.
  std::vector<RowSteps> rows_;
  SlopedStep shortest_;
};

}  // namespace gridpath
