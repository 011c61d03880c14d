#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "multiagent/crowd/allowance.hpp"
#include "multiagent/crowd/routing/router.hpp"
#include "multiagent/crowd/situation.hpp"

namespace gridpath::world {

/// Runs a router's searches on the map as one unit sees it. That map holds still during a search,
/// or a door that swings faster than a search could keep it from ever ending.
class Lookout {
 public:
  /// Throws an `Error` for an unknown planner, or an algorithm that cannot serve.
  Lookout(const Situation& situation, const CrowdSettings& settings);

  [[nodiscard]] Router& router() { return *router_; }
  void add_size(int size) { router_->add_size(map_, size); }
  /// The map has gained terrain costs at this cell. The router prepares it again now, so that no
  /// tick has to. No search may be under way.
  void show_first_cost(Point cell, double cost);

  /// Barred cells are walls, and so may other units be, but none of those under the start.
  void start(const Unit& unit, Query query, bool sees_units);
  [[nodiscard]] Status advance(Allowance& allowance);

 private:
  struct View {
    /// Of the terrain.
    std::size_t changes = 0;
    /// The cells that are shown unlike the terrain, sorted: free if it bars them, and else walls.
    std::vector<CellIndex> flipped;
  };

  void look(const Unit& unit, Point start, bool sees_units);
  void find_differences(const View& earlier);

  const Situation* situation_;
  Grid map_;
  std::unique_ptr<Router> router_;
  View view_;
  View shown_;
  std::vector<View> last_seen_;
  std::vector<CellIndex> scratch_;
  std::vector<Point> differences_;
};

}  // namespace gridpath::world
