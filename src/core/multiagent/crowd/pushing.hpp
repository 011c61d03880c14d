#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "multiagent/crowd/footing.hpp"
#include "multiagent/crowd/traffic.hpp"
#include "multiagent/mapf/dice.hpp"

namespace gridpath::world {

/// The cells that a unit could be on next, each with what it would lose by that.
class Wishes {
 public:
  struct Wish {
    Point to;
    double loss = 0;
  };

  void add(Point to, double loss) { wishes_[count_++] = {to, loss}; }
  [[nodiscard]] std::span<Wish> all() { return {wishes_.data(), count_}; }

 private:
  std::array<Wish, 9> wishes_;
  std::size_t count_ = 0;
};

/// What units want.
class Guide {
 public:
  virtual ~Guide() = default;

  [[nodiscard]] virtual Footing footing_of(UnitId unit) const = 0;
  [[nodiscard]] virtual Point target_of(UnitId unit) const = 0;
  /// A best wish that is quick to tell, or the unit's own cell.
  [[nodiscard]] virtual Point first_wish(UnitId unit) const = 0;
  [[nodiscard]] virtual Wishes wishes_of(UnitId unit, bool is_pushed) const = 0;
  /// Whether a step, which starts on or beside the unit, is on its way.
  [[nodiscard]] virtual bool leads(UnitId unit, Point from, Point to) const = 0;
  [[nodiscard]] virtual bool may_move(UnitId) const { return true; }
  /// If not, the other moves only as it wishes.
  [[nodiscard]] virtual bool may_push(UnitId /*unit*/, UnitId /*other*/) const { return true; }
};

/// Priority inheritance with backtracking (Okumura et al., 2022), for units of any size and any
/// moves: each takes its best step, and has those who stand there move first. Two that meet in a
/// corridor back out to a fork together (Okumura, 2023).
class Pushing {
 public:
  Pushing(Traffic& traffic, const Guide& guide, crowds::Dice& dice)
      : traffic_(&traffic), guide_(&guide), dice_(&dice) {}

  /// Unless the unit has decided.
  void decide(UnitId unit);
  /// For a unit whose move is given. Returns false if others cannot leave its cells.
  [[nodiscard]] bool make_room(UnitId unit) { return make_room(unit, true, 0); }

 private:
  /// What lies beyond a cell, for one who comes from a neighbour.
  struct Exits {
    int count = 0;
    Point last;
  };

  bool choose(UnitId unit, UnitId pusher, int depth);
  bool try_move(UnitId unit, Point to, bool is_pushed, int depth);
  bool make_room(UnitId unit, bool is_pushed, int depth);
  void rank(UnitId unit, UnitId pusher, std::span<Wishes::Wish> wishes);
  void pull(UnitId partner, Point to);

  [[nodiscard]] UnitId partner_for_swap(UnitId unit, Point ahead) const;
  [[nodiscard]] bool may_swap(UnitId unit, UnitId other) const;
  [[nodiscard]] bool must_swap(UnitId pusher, UnitId pushed, Point behind, Point front) const;
  [[nodiscard]] bool has_fork(Footing footing, Point behind, Point front) const;
  [[nodiscard]] Exits exits_of(Footing footing, Point behind, Point front) const;

  Traffic* traffic_;
  const Guide* guide_;
  crowds::Dice* dice_;
};

}  // namespace gridpath::world
