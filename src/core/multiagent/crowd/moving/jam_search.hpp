#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "multiagent/common/agent.hpp"
#include "multiagent/common/lacam.hpp"
#include "multiagent/crowd/moving/unit_pibt.hpp"
#include "multiagent/crowd/state/crowd_state.hpp"
#include "multiagent/crowd/state/tick_budget.hpp"

namespace gridpath::multiagent {

/// A region holds the open cells nearest to one cell, numbered in the order of their distance.
class Region {
 public:
  explicit Region(const CrowdState& crowd) : crowd_(&crowd), nodes_(crowd.map.extent()) {}

  /// Begins a region of about `most_cells` cells round `middle`, which `grow` then fills.
  void start(Point middle, std::size_t most_cells, bool has_doors_open) {
    has_doors_open_ = has_doors_open;
    keep(0);
    most_cells_ = most_cells;
    expanded_ = 0;
    is_whole_ = true;
    add(middle);
  }

  /// Adds cells while the budget lasts, and returns true once the region is complete.
  [[nodiscard]] bool grow(TickBudget& budget) {
    const MapState& map = has_doors_open_ ? crowd_->map.doors_open() : crowd_->map.now();
    for (; expanded_ < size() && size() < most_cells_; ++expanded_) {
      if (!budget.take_one()) {
        return false;
      }
      const Point at = cells_[expanded_];
      for (UnitKind kind = 0; kind < crowd_->map.kind_count(); ++kind) {
        const UnitMoves moves(map, {kind, 1});
        moves.for_each_neighbour(at, Flow::from, [this](Point to) { add(to); });
        if (moves.graph().has_one_way_steps()) {
          moves.for_each_neighbour(at, Flow::to, [this](Point from) { add(from); });
        }
      }
    }
    is_whole_ = expanded_ == size();
    return true;
  }

  /// Shrinks the region to the `count` cells that are nearest to its middle.
  void keep(std::size_t count) {
    for (; size() > count; cells_.pop_back()) {
      nodes_.set(square_at(cells_.back(), 1), no_node);
      is_whole_ = false;
    }
  }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] bool has_doors_open() const { return has_doors_open_; }
  /// True if no step leads out of the region.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] bool contains(Point cell) const { return nodes_[cell] != no_node; }
  [[nodiscard]] Node node_at(Point cell) const { return nodes_[cell]; }
  [[nodiscard]] Point cell_of(Node node) const { return cells_[node]; }

  void archive(Archive& archive) {
    archive(most_cells_, expanded_, is_whole_, has_doors_open_);
    for (const Point cell : archive.copy(cells_)) {
      add(cell);
    }
  }

 private:
  void add(Point cell) {
    if (!contains(cell)) {
      nodes_.set(square_at(cell, 1), static_cast<Node>(size()));
      cells_.push_back(cell);
    }
  }

  const CrowdState* crowd_;
  CellOwners nodes_;
  std::vector<Point> cells_;
  std::size_t most_cells_ = 0;
  std::size_t expanded_ = 0;
  bool is_whole_ = false;
  bool has_doors_open_ = false;
};

/// This runs LaCAM to take each unit in a region as far along its route as the region reaches.
/// Given enough effort, it finds such joint moves or proves that there are none.
class JamSearch final : private Preferences, private ConfigurationGenerator {
 public:
  JamSearch(CrowdState& crowd, const Region& region);

  /// Begins a search for joint moves of `members`, which must stand still meanwhile. It gives up
  /// after `most_moves` single moves. Units whose routes end in the region pick their target cells
  /// first, and then the others in the given order.
  void start(std::span<const UnitId> members, std::uint64_t most_moves);
  [[nodiscard]] Status advance(TickBudget& budget);
  /// True if each unit's target in this search is its destination, so failure proves a deadlock.
  [[nodiscard]] bool aims_at_ends() const { return aims_at_ends_; }
  /// Gives each unit a route with its cell at each tick. `advance` must have returned `found`.
  void write_routes();

  /// Passes the state of a running search.
  void archive(Archive& archive) {
    archive(lacam_, members_, aims_, aims_at_ends_, steps_, counted_, queue_, queue_front_,
            moves_left_, steps_tried_, patience_, paid_, nodes_);
  }

 private:
  static constexpr std::uint16_t far = 0xffff;

  [[nodiscard]] const Unit& unit_of(Agent agent) const { return crowd_->units[members_[agent]]; }
  [[nodiscard]] std::uint16_t steps_from(Agent agent, Point cell) const;

  [[nodiscard]] UnitMoves moves_of(UnitId agent) const override {
    return region_->has_doors_open() ? unit_of(agent).open_door_moves : unit_of(agent).moves;
  }
  [[nodiscard]] Point target_of(UnitId agent) const override;
  [[nodiscard]] Point preferred_cell(UnitId agent) const override;
  [[nodiscard]] Candidates candidates_of(UnitId agent, bool is_pushed) const override;
  [[nodiscard]] bool leads(UnitId agent, Point from, Point to) const override;

  std::span<const Node> around(Agent agent, Node node) override;
  std::span<const Node> generate(std::span<const Node> now, std::span<const Agent> ranking,
                                 std::span<const Constraint> constraints) override;
  /// Returns the region's nodes to which a unit can step, or under `Flow::to` from which it can.
  std::span<const Node> neighbours(Agent agent, Node node, Flow flow);
  /// True unless the step would take a unit that has no target to where it cannot get back from.
  [[nodiscard]] bool may_stray(Agent agent, Point from, Point to) const;
  [[nodiscard]] bool obey(Constraint constraint);

  void choose_aims();
  void choose_aim(Agent agent);
  [[nodiscard]] bool count_steps(TickBudget& budget);
  void restart_lacam();

  CrowdState* crowd_;
  const Region* region_;
  /// This holds the units' trial positions and moves. A unit's id in it is its index in `members_`.
  Traffic traffic_;
  UnitPibt pibt_;
  Lacam lacam_;

  std::vector<UnitId> members_;
  std::vector<Node> aims_;
  bool aims_at_ends_ = false;
  /// `steps_` holds the distance from each cell of the region to each unit's target. The next three
  /// fields let the breadth-first searches that fill it resume in a later tick.
  std::vector<std::uint16_t> steps_;
  Agent counted_ = 0;
  std::vector<Node> queue_;
  std::size_t queue_front_ = 0;

  std::uint64_t moves_left_ = 0;
  /// This counts LaCAM's steps since its last start. LaCAM restarts when it exceeds `patience_`.
  std::uint64_t steps_tried_ = 0;
  std::uint64_t patience_ = 0;
  /// A LaCAM step is charged one expansion for each unit. This many are paid towards the next step.
  std::uint64_t paid_ = 0;
  std::vector<Agent> ranking_;
  std::vector<Node> nodes_;
  std::vector<Node> around_;
  /// This random direction is the first that `preferred_cell` tries, so that ties fall at random.
  unsigned turn_ = 0;
};

}  // namespace gridpath::multiagent
