#include <cstdint>
#include <type_traits>

#include "algorithms/astar/solvers.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "search/best_first.hpp"
#include "search/heuristic.hpp"
#include "search/lane_queue.hpp"
#include "search/node_table.hpp"
#include "search/open_entry.hpp"
#include "search/successor_table.hpp"

namespace gridpath {
namespace {

/// Runs A* on a map without terrain costs. An open entry's `note` holds the directions to try next.
template <class OpenList>
class PlainAstar final : public Solver {
 public:
  PlainAstar(const OnlineIndex& index, SearchOrder order)
      : Solver(index.graph(), &index.regions(), {.partial = true}),
        cost_share_(order.ignore_cost ? 0 : 1),
        estimate_(PlainCosts::heuristic_for(graph(), order)),
        successors_(order.is_exact(graph().connectivity())
                        ? &SuccessorTable::canonical(graph().connectivity())
                        : &SuccessorTable::onward()),
        nodes_(graph().extent().cell_count()) {}

 private:
  void begin() override {
    const Point start = query().start;
    nodes_.start_query();
    nodes_.reach(graph().extent().index_of(start), 0, north);
    open_.reset({priority(0, start), pack(start), all_directions.bits});
    mutable_counters().generated = 1;
    last_key_ = 0;
    if (is_watched()) {
      note(start, start, 0);
    }
  }

  Status search(std::uint64_t budget) override {
    return is_watched() ? run<true>(budget) : run<false>(budget);
  }

  template <bool Watched>
  Status run(std::uint64_t budget) {
    const CellIndex goal = graph().extent().index_of(query().goal);
    return run_best_first(open_, nodes_, graph().extent(), budget, mutable_counters(),
                          [&](const OpenEntry& entry, CellIndex cell) {
                            if constexpr (Watched) {
                              last_key_ = entry.key;
                              note_expanded(entry.at);
                            }
                            if (cell == goal) {
                              return true;
                            }
                            expand<Watched>(entry, cell);
                            return false;
                          });
  }

  template <bool Watched>
  void expand(const OpenEntry& entry, CellIndex cell) {
    const Length cost_here = nodes_.cost(cell);
    const DirectionSet legal = graph().moves(cell);
    for (const Direction direction : legal& DirectionSet{static_cast<std::uint8_t>(entry.note)}) {
      const CellIndex next = graph().neighbour(cell, direction);
      const Length cost = cost_here + step_length(direction);
      if (nodes_.improves(next, cost) && !is_settled(next)) {
        const Point at = entry.at + step(direction);
        nodes_.reach(next, cost, direction);
        open_.push({priority(cost, at), pack(at), successors_->after(direction, legal).bits});
        ++mutable_counters().generated;
        if constexpr (Watched) {
          note(at, entry.at, cost);
        }
      }
    }
  }

  /// True if the cell has been expanded, and so must not be reopened. With a `LaneQueue` it is
  /// always false, since that queue serves only searches in which such a cell cannot improve.
  [[nodiscard]] bool is_settled(CellIndex cell) const {
    return !std::is_same_v<OpenList, LaneQueue> && has_closed(nodes_, cell);
  }

  [[nodiscard]] std::uint64_t priority(Length cost, Point at) const {
    return key_of((cost_share_ * cost) + estimate_(query().goal - at));
  }

  void note(Point at, Point parent, Length cost) {
    note_reached(at, parent, in_steps(cost), in_steps(estimate_(query().goal - at)));
  }

  [[nodiscard]] double least_cost_to(Point at) const override {
    return cost_share_ == 0 ? wall : in_steps(last_key_) - in_steps(estimate_(query().goal - at));
  }

  void write_turns(Path& turns) override {
    trace_back(
        query(), [this](Point at) { return nodes_.arrival(graph().extent().index_of(at)); }, turns);
  }

  Length cost_share_;
  HeuristicFunction<Length> estimate_;
  const SuccessorTable* successors_;
  NodeTable<Length> nodes_;
  OpenList open_;
  /// This is the priority, g + h, of the last node expanded. It is kept only if `is_watched()`.
  Length last_key_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_astar_solver(const OnlineIndex& index, SearchOrder order) {
  if (index.graph().has_costs() || order.ties != Ties::deep) {
    return make_terrain_astar(index, order, nullptr);
  }
  if (suits_lane_queue(index.graph(), order)) {
    return std::make_unique<PlainAstar<LaneQueue>>(index, order);
  }
  return std::make_unique<PlainAstar<HeapQueue>>(index, order);
}

}  // namespace gridpath
