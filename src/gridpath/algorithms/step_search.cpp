#include "gridpath/algorithms/step_search.hpp"

#include <cstdint>
#include <type_traits>

#include "gridpath/grid/direction.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"
#include "gridpath/search/best_first.hpp"
#include "gridpath/search/heuristic.hpp"
#include "gridpath/search/lane_queue.hpp"
#include "gridpath/search/node_table.hpp"
#include "gridpath/search/open_entry.hpp"
#include "gridpath/search/successor_table.hpp"
#include "gridpath/search/trace_back.hpp"

namespace gridpath {
namespace {

/// An open entry's note holds the directions worth trying from its node.
template <class Costs, class OpenList>
class StepSolver final : public Solver {
  using Cost = typename Costs::Cost;

 public:
  StepSolver(const OnlineIndex& index, SearchOrder order)
      : Solver(index.graph(), &index.regions(), {.partial = true}),
        order_(order),
        cost_share_(order.ignore_cost ? 0 : 1),
        estimate_(Costs::estimator(graph(), order)),
        successors_(order.is_exact(graph().rules().moves) && !graph().has_costs()
                        ? &SuccessorTable::canonical(graph().rules().moves)
                        : &SuccessorTable::onward()),
        nodes_(graph().extent().cell_count()) {}

 private:
  void begin() override {
    const Point start = query().start;
    estimate_ = Costs::estimator(graph(), order_);  // An update may have brought a cheaper cell.
    nodes_.start_query();
    nodes_.reach(graph().extent().index_of(start), 0, north);
    open_.reset({priority(0, start), pack(start), all_directions.bits});
    tally().generated = 1;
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
    return run_best_first(open_, nodes_, graph().extent(), budget, tally(),
                          [&](const OpenEntry& entry, CellIndex cell) {
                            if constexpr (Watched) {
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
    const Cost cost_here = nodes_.cost(cell);
    const DirectionSet legal = graph().moves(cell);
    for (const Direction direction : legal& DirectionSet{static_cast<std::uint8_t>(entry.note)}) {
      const CellIndex next = graph().neighbour(cell, direction);
      const Cost cost = cost_here + Costs::of_step(graph(), next, direction);
      if (nodes_.improves(next, cost) && !is_settled(next)) {
        const Point at = entry.at + step(direction);
        nodes_.reach(next, cost, direction);
        open_.push({priority(cost, at), pack(at), successors_->after(direction, legal).bits});
        ++tally().generated;
        if constexpr (Watched) {
          note(at, entry.at, cost);
        }
      }
    }
  }

  /// A closed node is never reopened. The lanes serve only exact searches, which need no check.
  [[nodiscard]] bool is_settled(CellIndex cell) const {
    return !std::is_same_v<OpenList, LaneQueue> && has_closed(nodes_, cell);
  }

  [[nodiscard]] std::uint64_t priority(Cost cost, Point at) const {
    return key_of((cost_share_ * cost) + estimate_(query().goal - at));
  }

  void note(Point at, Point parent, Cost cost) {
    note_reached(at, parent, Costs::to_double(cost),
                 Costs::to_double(estimate_(query().goal - at)));
  }

  void write_turns(Path& turns) override {
    trace_back(
        query(), [this](Point at) { return nodes_.arrival(graph().extent().index_of(at)); }, turns);
  }

  SearchOrder order_;
  Cost cost_share_;
  Estimator<Cost> estimate_;
  const SuccessorTable* successors_;
  NodeTable<Cost> nodes_;
  OpenList open_;
};

}  // namespace

std::unique_ptr<Solver> make_step_solver(const OnlineIndex& index, SearchOrder order) {
  return make_with_best_parts<StepSolver>(index, order);
}

}  // namespace gridpath
