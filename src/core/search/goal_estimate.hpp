#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/move_graph.hpp"
#include "search/goal_tree.hpp"
#include "search/search_order.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// This is the heuristic for any graph and any goals. It is the cost of the cheapest path on a map
/// without walls, which may take portals and cross edges that meet, so it is consistent.
class GoalEstimate {
 public:
  explicit GoalEstimate(const MoveGraph& graph);

  /// Prepares for a search from `origin`. Under `Flow::to` the estimates are of the costs to the
  /// goals, and under `Flow::from` of those from them, for a search that runs against the steps.
  void aim(SearchOrder order, Flow flow, Point origin, std::span<const Point> goals,
           int within = 0);

  [[nodiscard]] double operator()(Point at) const {
    return is_offset_to_goal_ ? measure_(goal_position_ - at) : in_general(at);
  }
  [[nodiscard]] const GoalTree& goals() const { return goals_; }
  [[nodiscard]] GoalTree& goals() { return goals_; }

 private:
  /// This is the end of a portal at which a search enters it, with the estimate by way of it.
  struct Entrance {
    Point position;
    double onward;
  };
  /// This holds the portals whose estimates are not yet final, as one array for each part so that
  /// the compiler can use vectors.
  struct Unsettled {
    std::vector<Point> entrances;
    /// These are the position of each portal's exit, its cost, and its estimate so far.
    std::vector<double> exit_x, exit_y, costs, onward;

    void remove(std::size_t place);
  };
  /// For a square of cells, `candidates_` from `first` to `end` may be the best entrance.
  struct Block {
    std::uint64_t query;
    std::uint32_t first;
    std::uint32_t end;
  };
  static constexpr int block_side = 16;

  [[nodiscard]] double across(Point gap) const { return measure_(lattice_.as_on_squares(gap)); }
  [[nodiscard]] double by_way_of(const Entrance& entrance, Point position) const {
    return across(lattice_.gap(position, entrance.position)) + entrance.onward;
  }
  [[nodiscard]] double walk_from(Point at) const {
    return has_one_goal_ ? across(lattice_.gap(lattice_.position(at), goal_position_))
                         : goals_.least(at, [this](Point gap) { return across(gap); });
  }
  [[nodiscard]] double in_general(Point at) const;
  void choose_candidates(Point corner, Block& block) const;
  void settle_portals(SearchOrder order, Flow flow, Point origin);
  /// Lowers the estimates of the unsettled portals by way of an entrance.
  void relax_portals(const Entrance& entrance, bool is_weighted_sum);

  const MoveGraph* graph_;
  Lattice lattice_;
  HeuristicFunction<double> measure_;
  GoalTree goals_;
  bool has_one_goal_ = false;
  /// True if there is one goal on flat squares, and no portal helps.
  bool is_offset_to_goal_ = false;
  Point goal_position_;

  /// These are the portals that beat walking from their entrances.
  std::vector<Entrance> entrances_;
  Unsettled unsettled_;
  /// No estimate by way of a portal is above this, so that dearer ones need not be worked out.
  double most_by_portal_ = wall;
  std::uint64_t query_ = 0;
  int blocks_per_row_;
  mutable PageArray<Block> blocks_;
  mutable std::vector<Entrance> candidates_;
};

}  // namespace gridpath
