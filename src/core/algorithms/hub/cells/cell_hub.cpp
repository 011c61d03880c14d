#include "algorithms/hub/cells/cell_hub.hpp"

#include "algorithms/hub/cells/labels.hpp"
#include "algorithms/hub/cells/packing.hpp"
#include "algorithms/hub/cells/ranking.hpp"
#include "algorithms/hub/cells/solver.hpp"
#include "algorithms/hub/cells/tabulate.hpp"
#include "algorithms/hub/cells/thinning.hpp"
#include "algorithms/hub/corners/memory.hpp"
#include "grid/area.hpp"

namespace gridpath::cell_hub {
namespace {

/// Labels beyond this buy little speed for much memory.
constexpr double worthwhile_bytes_per_node = 1000;
constexpr double always_worthwhile_bytes = 16e6;

constexpr double moves_of_a_large_map = 400'000;
constexpr double most_bytes_per_move = 70;
/// A window lacks the long arcs at the top of the whole map's hierarchy.
constexpr double whole_over_window = 1.7;

Tables build_hierarchy(const MoveGraph& graph, const Job& job) {
  Network network = network_of(graph, job);
  const Node left = thin_out(network, job.stage(0, 0.45));
  rank_crown(network, left, job.stage(0.45, 0.95));
  return pack_hierarchy(network, graph.extent(), job);
}

std::size_t count_moves(const MoveGraph& graph) {
  std::size_t moves = 0;
  for_each_point(graph.extent(), [&](Point at) { moves += std::popcount(graph.moves(at).bits); });
  return moves;
}

/// What the hierarchy takes for each move, in a few windows of the map.
double sample_bytes_per_move(const Grid& grid, Rules rules, const Job& job) {
  constexpr int windows = 8;
  const Extent extent = grid.extent();
  double bytes = 0;
  double moves = 1;
  for (int window = 0; window < windows; ++window) {
    const Point centre{extent.width * ((2 * window) + 1) / (2 * windows),
                       extent.height * ((2 * (3 * window % windows)) + 1) / (2 * windows)};
    const Area area = square_at(centre, 0).grown(24, 23 + std::min(rules.unit_size, 64), extent);
    Grid part(area.extent());
    for_each_point(area, [&](Point cell) { part.set_cost(cell - area.first, grid.cost(cell)); });
    const MoveGraph graph(part, rules);
    const Tables tables = build_hierarchy(graph, job);
    bytes += static_cast<double>(tables.bytes() - tables.nodes.bytes());
    moves += static_cast<double>(count_moves(graph));
  }
  return bytes / moves;
}

/// The true need is known only from the hierarchy, and a large map is not worth that wait.
void refuse_if_hopeless(const Grid& grid, const MoveGraph& graph, std::size_t memory,
                        const Job& job) {
  const auto moves = static_cast<double>(count_moves(graph));
  const std::size_t for_cells = graph.bytes() + (grid.extent().cell_count() * sizeof(Node));
  const auto need = [&](double per_move) {
    return hub::as_size(static_cast<double>(for_cells) + (moves * per_move));
  };
  if (moves < moves_of_a_large_map || need(most_bytes_per_move) <= memory) {
    return;
  }
  const double sampled = sample_bytes_per_move(grid, graph.rules(), job);
  if (need(sampled) > memory) {
    throw hub::too_little(memory, "about", need(sampled * whole_over_window), "astar");
  }
}

Tables build_tables(const MoveGraph& graph, std::size_t memory, const Job& job) {
  Tables tables = build_hierarchy(graph, job.stage(0, 0.8));
  const std::size_t least = graph.bytes() + tables.bytes();
  if (least > memory) {
    throw hub::too_little(memory, "at least", least, "astar");
  }
  const auto nodes = static_cast<double>(tables.node_count());
  const double worthwhile = std::max(always_worthwhile_bytes, worthwhile_bytes_per_node * nodes);
  add_labels(tables, {.most = memory - least, .worthwhile = hub::as_size(worthwhile)},
             job.stage(0.8, 1));
  return tables;
}

class CellHubIndex final : public Index {
 public:
  CellHubIndex(MoveGraph graph, Tables tables)
      : graph_(std::move(graph)), tables_(std::move(tables)) {}

  void store(IndexWriter& writer) const override { tables_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return cell_hub::make_solver(graph_, tables_);
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

  [[nodiscard]] bool tabulate(const CostTable& table, const Job& job) const override {
    cell_hub::tabulate(graph_, tables_, table, job);
    return true;
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return graph_.bytes() + tables_.bytes();
  }

 private:
  MoveGraph graph_;
  Tables tables_;
};

}  // namespace

std::unique_ptr<Index> build_index(const Grid& grid, Rules rules, std::size_t memory,
                                   const Job& job) {
  MoveGraph graph(grid, rules);
  refuse_if_hopeless(grid, graph, memory, job.stage(0, 0));
  Tables tables = build_tables(graph, memory, job);
  return std::make_unique<CellHubIndex>(std::move(graph), std::move(tables));
}

std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader) {
  return std::make_unique<CellHubIndex>(MoveGraph(grid, rules), Tables::load(reader));
}

}  // namespace gridpath::cell_hub
