#include "algorithms/jps/terrain_jump_search.hpp"

#include "algorithms/jps/cheap_cell_heuristic.hpp"
#include "algorithms/jps/local_pruning.hpp"
#include "algorithms/jps/terrain_jumps.hpp"
#include "search/node_table.hpp"
#include "search/ring_queue.hpp"

namespace gridpath {
namespace {

/// A* over the jump points and the cells that odd steps enter. A node is reached from its parent by
/// a jump, which may be empty, and one more step. The heuristic never overestimates but may be
/// inconsistent, so a node that gets cheaper is expanded again.
class TerrainJumpSearch final : public Solver {
 public:
  TerrainJumpSearch(const OnlineIndex& index, const TerrainTables& tables)
      : Solver(index.graph(), &index.regions()),
        odd_cells_(&tables.cells),
        steps_(&tables.steps),
        jumps_(graph(), tables.steps),
        heuristic_(graph(), tables.cells, tables.routes),
        nodes_(graph().extent().cell_count()),
        parents_(graph().extent().cell_count()) {}

  // `TerrainJumps` reports to these two while it follows the jumps from `parent_`.

  void land(Point at, Direction arrival) {
    if (const double cost = cost_by_jump(at); record(at, arrival, cost)) {
      open(at, cost, heuristic_(at));
    }
  }

  bool pass(Point at, Direction arrival) {
    if (!record(at, arrival, cost_by_jump(at))) {
      return false;
    }
    nodes_.close(index_of(at));
    take_odd_steps(at, steps_->odd_onward(index_of(at), arrival));
    return true;
  }

 private:
  /// A jump raises the priority by far more than a step does, so the open list gets wider buckets.
  static constexpr double steps_per_jump = 64;

  void begin() override {
    const auto [start, goal] = query();
    jumps_.aim_at(goal);
    heuristic_.aim_at(goal);
    nodes_.start_query();
    nodes_.reach(index_of(start), 0, north);
    const double rest = heuristic_(start);
    open_.reset({key_of(rest), pack(start), 0}, steps_per_jump * odd_cells_->usual_cost());
    mutable_counters().generated = 1;
    if (is_watched()) {
      note_reached(start, start, 0, rest);
    }
  }

  Status search(std::uint64_t budget) override {
    const auto is_live = [this](const OpenEntry& entry) {
      return !nodes_.is_closed(index_of(entry.at));
    };
    for (OpenEntry entry{}; budget > 0; --budget) {
      if (!open_.pop(entry, is_live)) {
        return Status::no_path;
      }
      if (Point(entry.at) == query().goal) {
        return Status::found;
      }
      ++mutable_counters().expanded;
      if (is_watched()) [[unlikely]] {
        note_expanded(entry.at);
      }
      expand(entry.at);
    }
    return Status::searching;
  }

  [[nodiscard]] CellIndex index_of(Point at) const { return graph().extent().index_of(at); }

  void expand(Point at) {
    const CellIndex cell = index_of(at);
    nodes_.close(cell);
    parent_ = at;
    so_far_ = nodes_.cost(cell);
    const Successors next = at == query().start ? Successors{steps_->moves(cell), {}}
                                                : successors_of(cell, nodes_.arrival(cell));
    const DirectionSet odd = steps_->odd_moves(cell);
    take_odd_steps(at, next.moves & odd);
    jumps_.follow(at, next.moves & ~odd, next.beaten, *this);
  }

  [[nodiscard]] Successors successors_of(CellIndex cell, Direction arrival) const {
    if (!steps_->is_odd_arrival(cell, arrival)) {
      return {steps_->canonical(cell, arrival) | steps_->odd_onward(cell, arrival), {}};
    }
    return graph().with_step_costs([&](auto step_cost) {
      return LocalPruning(graph(), *steps_, nodes_, step_cost, cell)
          .successors(odd_cells_->usual_cost());
    });
  }

  void take_odd_steps(Point from, DirectionSet moves) {
    const CellIndex cell = index_of(from);
    for (const Direction move : moves) {
      const Point at = from + step(move);
      if (const double cost = nodes_.cost(cell) + graph().step_cost(cell, move);
          record(at, move, cost)) {
        open(at, cost, heuristic_.from_odd_cell(at));
      }
    }
  }

  [[nodiscard]] double cost_by_jump(Point to) const {
    return so_far_ + heuristic_.usual_cost_of(to - parent_);
  }

  /// Stores a path from `parent_` to a cell, unless one as cheap is known. Returns whether it did.
  bool record(Point at, Direction arrival, double cost) {
    const CellIndex cell = index_of(at);
    if (!nodes_.improves(cell, cost * (1 + rounding_share))) {
      return false;
    }
    nodes_.reach(cell, cost, arrival);
    parents_[cell] = pack(parent_);
    return true;
  }

  void open(Point at, double cost, double rest) {
    steps_->prefetch(index_of(at));
    open_.push({key_of(cost + rest), pack(at), 0}, cost);
    ++mutable_counters().generated;
    if (is_watched()) [[unlikely]] {
      note_reached(at, parent_, cost, rest);
    }
  }

  void write_turns(Path& turns) override {
    turns.push_back(query().goal);
    for (Point to = query().goal; to != query().start;) {
      const Point before = to - step(nodes_.arrival(index_of(to)));
      to = parents_[index_of(to)];
      turns.add_leg_to(before);
      turns.add_leg_to(jumps_.bend(to, before));
      turns.add_leg_to(to);
    }
    turns.reverse();
  }

  const OddCells* odd_cells_;
  const OddSteps* steps_;
  TerrainJumps jumps_;
  CheapCellHeuristic heuristic_;
  NodeTable<double> nodes_;
  PageArray<PackedPoint> parents_;
  RingQueue open_;
  /// These are the node that is being expanded, and the cost of the path to it.
  Point parent_;
  double so_far_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_terrain_jump_search(const OnlineIndex& index,
                                                 const TerrainTables& tables) {
  return std::make_unique<TerrainJumpSearch>(index, tables);
}

}  // namespace gridpath
