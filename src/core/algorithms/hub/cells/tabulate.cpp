#include "algorithms/hub/cells/tabulate.hpp"

#include "algorithms/hub/cells/ascent.hpp"
#include "algorithms/hub/cells/solver.hpp"
#include "algorithms/hub/common/hub_lists.hpp"

namespace gridpath::cell_hub {
namespace {

class Tabulator {
 public:
  Tabulator(const MoveGraph& graph, const Tables& tables)
      : graph_(&graph),
        tables_(&tables),
        ascents_{Ascent(tables, outward), Ascent(tables, inward)},
        hubs_(tables.node_count()),
        by_hub_(tables.node_count()),
        solver_(make_solver(graph, tables)) {}

  void add_target(std::size_t number, Point at) {
    ascend(at, inward);
    by_hub_.add(number, hubs_);
    targets_.emplace_back(number, at);
  }

  void fill(Point start, std::span<double> row) {
    ascend(start, outward);
    by_hub_.lower(hubs_, row);
    if (tables_->sides == 1 && !graph_->is_symmetric()) {
      pay_for_entering(start, row);
    }
  }

 private:
  void ascend(Point end, Side side) {
    Ascent& ascent = ascents_[side];
    ascent.start(tables_->nodes[graph_->extent().index_of(end)]);
    while (ascent.advance()) {
    }
    hubs_.clear();
    for (const Ascent::Stop& stop : ascent.stops()) {
      hubs_.offer(stop.node, stop.cost);
    }
    const Key mask = tables_->hub_mask;
    for (const std::uint32_t anchor : ascent.anchors()) {
      const Ascent::Stop& stop = ascent.stops()[anchor];
      for (const Key key : tables_->label_of(stop.node, side)) {
        hubs_.offer(static_cast<Node>(key & mask), stop.cost + cost_in(key & ~mask));
      }
    }
  }

  /// These labels hold mean costs. Where the correction would leave too few digits, a query
  /// answers.
  void pay_for_entering(Point start, std::span<double> row) {
    for (const auto& [number, target] : targets_) {
      const double mean = row[number];
      row[number] += graph_->cost_asymmetry(start, target);
      if (row[number] < mean / 4) {
        solver_->solve({start, target});
        row[number] = solver_->cost();
      }
    }
  }

  const MoveGraph* graph_;
  const Tables* tables_;
  std::array<Ascent, 2> ascents_;
  hub::HubList hubs_;
  hub::TargetsByHub by_hub_;
  std::vector<std::pair<std::size_t, Point>> targets_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace

void tabulate(const MoveGraph& graph, const Tables& tables, const CostTable& table,
              const Job& job) {
  Tabulator tabulator(graph, tables);
  hub::fill_table(tabulator, graph, table, job);
}

}  // namespace gridpath::cell_hub
