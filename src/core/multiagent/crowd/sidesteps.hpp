#pragma once

#include <array>
#include <cstddef>

#include "multiagent/crowd/unit.hpp"

namespace gridpath::world {

/// A step off a route, and how the route is bent to begin with it.
struct Sidestep {
  /// What the route then costs more.
  double loss = 0;
  /// The place at which the bent route meets the old one.
  std::size_t joint = 0;
  /// It runs beside the old one up to there. Otherwise it gets there in at most one step.
  bool runs_beside = false;
};

/// Prices steps off a route without a search. A step that the route would take later anyway loses
/// nothing if the way beside the route is free, so units keep the choice among equal paths.
class Sidesteps {
 public:
  Sidesteps(const Unit& unit, const Route& route);

  /// For a step that is legal with every door open.
  [[nodiscard]] Sidestep toward(Direction direction) const;

 private:
  [[nodiscard]] double cost(Point from, Point to) const {
    return from == to ? 0 : unit_->hopeful.graph().exact_step_cost(from, to);
  }
  [[nodiscard]] Sidestep rejoining(Point to) const;
  [[nodiscard]] Sidestep beside(Direction direction) const;

  const Unit* unit_;
  const Route* route_;
  /// The place that the route's first step in each direction enters, or 0.
  std::array<std::size_t, 9> first_of_{};
};

/// Makes a route begin at a neighbour of its first cell. Returns what that loses.
double follow_step(const Unit& unit, Route& route, Point to);

}  // namespace gridpath::world
