#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "multiagent/common/pibt.hpp"
#include "multiagent/crowd/state/dynamic_map.hpp"
#include "multiagent/crowd/state/traffic.hpp"
#include "support/random.hpp"

namespace gridpath::multiagent {

/// This lists the cells that a unit could be on next, each with its extra cost over the best move.
class Candidates {
 public:
  struct Candidate {
    Point to;
    double loss = 0;
  };

  /// A cell has this many candidates at most. Only one with several links can have more steps.
  static constexpr std::size_t most = 12;

  /// Adds a candidate. If the list is full, it replaces the last one if it is better.
  void add(Point to, double loss) {
    if (count_ < most) {
      candidates_[count_++] = {to, loss};
    } else if (loss < candidates_.back().loss) {
      candidates_.back() = {to, loss};
    }
  }
  [[nodiscard]] std::span<Candidate> all() { return {candidates_.data(), count_}; }

 private:
  std::array<Candidate, most> candidates_;
  std::size_t count_ = 0;
};

/// This interface tells `UnitPibt` where each unit wants to go.
class Preferences {
 public:
  virtual ~Preferences() = default;

  [[nodiscard]] virtual UnitMoves moves_of(UnitId unit) const = 0;
  [[nodiscard]] virtual Point target_of(UnitId unit) const = 0;
  /// Returns the cell that the unit would most like to be on next, which may be its current cell.
  [[nodiscard]] virtual Point preferred_cell(UnitId unit) const = 0;
  [[nodiscard]] virtual Candidates candidates_of(UnitId unit, bool is_pushed) const = 0;
  /// True if a step, which starts on or beside the unit's cell, leads towards the unit's target.
  [[nodiscard]] virtual bool leads(UnitId unit, Point from, Point to) const = 0;
  [[nodiscard]] virtual bool may_move(UnitId) const { return true; }
  /// True if the unit is ready for the step to `to`, which may take longer than its others.
  [[nodiscard]] virtual bool has_time_for(UnitId, Point /*to*/) const { return true; }
  /// True if the unit should back out of a corridor where another must get past it.
  [[nodiscard]] virtual bool may_back_out(UnitId) const { return true; }
  /// Returns the penalty for a pushed unit's step along its pusher's route, which has it step
  /// aside.
  [[nodiscard]] virtual double penalty_for_staying_in_way() const { return 0.9; }
  /// True if `unit` may force `other` off its cell. Otherwise `other` moves only if it wants to.
  [[nodiscard]] virtual bool may_push(UnitId /*unit*/, UnitId /*other*/) const { return true; }
};

/// This is PIBT for units of any size under any rules. It records its moves in a `Traffic`.
class UnitPibt : Pibt<UnitPibt, Point> {
 public:
  UnitPibt(Traffic& traffic, const Preferences& wants, SplitMix64& random)
      : traffic_(&traffic), wants_(&wants), random_(&random) {}

  void decide(UnitId unit);
  /// Pushes other units off the cells that `unit` has decided to enter. Returns true on success.
  [[nodiscard]] bool make_room(UnitId unit);

 private:
  friend Pibt;
  /// Sorting all of a unit's moves is slow, so it first tries its preferred cell if that is empty.
  static constexpr bool ranks_lazily = true;
  /// A chain of units that push one another is at most this long, which bounds the call stack.
  static constexpr int most_depth = 400;

  struct RankedCells {
    Point best;
    std::array<Point, Candidates::most> cells;
  };

  RankedCells candidates_of(UnitId unit, UnitId) const { return {wants_->preferred_cell(unit)}; }
  /// Returns the cells that the unit could be on next, stored in `ranked`, cheapest first. Cells
  /// that are occupied, or on the route of the unit's `pusher`, are penalised.
  std::span<Point> rank(UnitId unit, UnitId pusher, bool, RankedCells& ranked);

  Point at(UnitId unit) const { return traffic_->at(unit); }
  Point goal_of(UnitId unit) const { return wants_->target_of(unit); }
  UnitId standing_on(Point cell) const { return traffic_->standing_on(cell); }
  bool has_decided(UnitId unit) const { return traffic_->has_decided(unit); }
  static bool may_stay(UnitId, bool is_pushed) { return !is_pushed; }
  bool is_clear(UnitId unit, Point to) const { return traffic_->is_clear(unit, to); }
  UnitId in_the_way(UnitId unit, Point to) const { return traffic_->in_the_way(unit, to); }
  std::size_t move(UnitId unit, Point to) {
    traffic_->move(unit, to);
    return traffic_->move_count() - 1;
  }
  void stay(UnitId unit) { traffic_->stay(unit); }
  void take_back_to(std::size_t count) { traffic_->take_back_to(count); }

  /// Visits the steps along a corridor. Two units cannot back out of one by a one-way step.
  void for_each_step(UnitId unit, Point from, auto visit) const {
    const UnitMoves moves = wants_->moves_of(unit);
    moves.for_each_neighbour(from, Flow::from, [&](Point to) {
      if (moves.is_reversible(from, to)) {
        visit(to);
      }
    });
  }
  /// Visits each cell one step away, even one that may not be entered, as a unit may stand there.
  void for_each_neighbour(UnitId unit, Point cell, auto visit) const {
    wants_->moves_of(unit).graph().for_each_neighbour(cell, Flow::to, visit);
  }
  bool is_dead_end(UnitId unit, Point cell) const {
    int exits = 0;
    wants_->moves_of(unit).for_each_neighbour(cell, Flow::from, [&](Point) { ++exits; });
    return exits == 1;
  }
  bool leads(UnitId unit, Point from, Point to) const { return wants_->leads(unit, from, to); }
  bool pushes_on(UnitId unit, Point from, Point) const { return from != goal_of(unit); }
  bool wants_back_from(UnitId unit, Point, Point to, bool wanted_back) const {
    return wanted_back || to == goal_of(unit);
  }
  bool may_pull(UnitId partner, Point left, Point to, const RankedCells& ranked) const {
    return to != ranked.best && wants_->moves_of(partner).allows(at(partner), left) &&
           wants_->has_time_for(partner, left);
  }
  bool may_push(UnitId unit, UnitId other) const { return wants_->may_push(unit, other); }
  bool may_swap(UnitId unit, UnitId other) const {
    return wants_->moves_of(other).size() == 1 && wants_->may_move(other) &&
           (may_push(unit, other) || may_push(other, unit));
  }
  bool may_be_corridor(UnitId unit, Point cell) const {
    if (!wants_->may_back_out(unit)) {
      return false;
    }
    const UnitMoves moves = wants_->moves_of(unit);
    return moves.size() == 1 && std::popcount(moves.graph().moves(cell).bits) <= 4 &&
           moves.is_reversible(at(unit), cell);
  }

  Traffic* traffic_;
  const Preferences* wants_;
  SplitMix64* random_;
};

}  // namespace gridpath::multiagent
