#pragma once

#include "multiagent/crowd/routing/route_search.hpp"

namespace gridpath::world {

/// Bends routes round units that are at rest or slower, where a short search finds a cheap way.
/// Pushing one off its goal costs more than a few steps.
class Detours {
 public:
  explicit Detours(Situation& situation) : situation_(&situation), search_(situation) {}

  void review(Allowance& allowance);

 private:
  [[nodiscard]] bool is_worth_avoiding(const Unit& unit, Point cell) const;
  void bend(Unit& unit, Allowance& allowance);

  Situation* situation_;
  RouteSearch search_;
};

}  // namespace gridpath::world
