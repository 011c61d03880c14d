#include "algorithms/hub/cells/cell_hub.hpp"

#include "algorithms/hub/cells/build.hpp"
#include "algorithms/hub/cells/upward_search.hpp"
#include "algorithms/hub/common/many_to_many.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "grid/area.hpp"
#include "grid/elevation.hpp"

namespace gridpath::hub::cells {
namespace {

/// Hub labels beyond this size per node, and the total size below, cost much and gain little.
constexpr double worthwhile_bytes_per_node = 1000;
constexpr double always_worthwhile_bytes = 16e6;

constexpr double moves_of_a_large_map = 400'000;
constexpr double most_bytes_per_move = 70;
/// A whole map's index takes about this many times as many bytes per legal move as the index of a
/// small sample of the map, which lacks the long arcs at the top of the contraction hierarchy.
constexpr double whole_over_window = 1.7;

Tables build_hierarchy(const MoveGraph& graph, const Job& job) {
  CellGraph cell_graph = build_cell_graph(graph, job);
  const Node left = contract_to_core(cell_graph, job.stage(0, 0.45));
  rank_core(cell_graph, left, job.stage(0.45, 0.95));
  return pack_hierarchy(cell_graph, graph.extent(), job);
}

std::size_t count_moves(const MoveGraph& graph) {
  std::size_t moves = 0;
  for_each_point(graph.extent(), [&](Point at) { moves += std::popcount(graph.moves(at).bits); });
  return moves;
}

/// Returns the bytes that the hierarchy takes for each legal move, measured in a few small windows
/// of the map.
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
    const std::optional<Elevation> heights = cut_out(rules.elevation, area);
    Rules part_rules = rules;
    part_rules.links = nullptr;
    part_rules.wrap = Wrap::none;
    part_rules.latitudes = {};
    part_rules.elevation = heights ? &*heights : nullptr;
    const MoveGraph graph(part, part_rules);
    const Tables tables = build_hierarchy(graph, job);
    bytes += static_cast<double>(tables.bytes() - tables.nodes.bytes());
    moves += static_cast<double>(count_moves(graph));
  }
  return bytes / moves;
}

/// Throws an `Error` if samples show that a large map will not fit in `memory`. The true need is
/// known only from the hierarchy, which would take long to build.
void refuse_if_too_large(const Grid& grid, const MoveGraph& graph, std::size_t memory,
                         const Job& job) {
  const auto moves = static_cast<double>(count_moves(graph));
  const std::size_t for_cells = graph.bytes() + (grid.extent().cell_count() * sizeof(Node));
  const auto need = [&](double per_move) {
    return as_size(static_cast<double>(for_cells) + (moves * per_move));
  };
  if (moves < moves_of_a_large_map || need(most_bytes_per_move) <= memory) {
    return;
  }
  const double sampled = sample_bytes_per_move(grid, graph.rules(), job);
  if (need(sampled) > memory) {
    throw too_little(memory, "about", need(sampled * whole_over_window), "astar");
  }
}

Tables build_tables(const MoveGraph& graph, std::size_t memory, const Job& job) {
  Tables tables = build_hierarchy(graph, job.stage(0, 0.8));
  const std::size_t least = graph.bytes() + tables.bytes();
  if (least > memory) {
    throw too_little(memory, "at least", least, "astar");
  }
  const auto nodes = static_cast<double>(tables.node_count());
  const double worthwhile = std::max(always_worthwhile_bytes, worthwhile_bytes_per_node * nodes);
  add_labels(tables, {.most = memory - least, .worthwhile = as_size(worthwhile)},
             job.stage(0.8, 1));
  return tables;
}

/// Computes the costs from many starts to many targets, one start at a time, from hub labels.
class Tabulator {
 public:
  Tabulator(const MoveGraph& graph, const Tables& tables)
      : graph_(&graph),
        tables_(&tables),
        searches_{UpwardSearch(tables, forward), UpwardSearch(tables, backward)},
        hubs_(tables.node_count()),
        by_hub_(tables.node_count()),
        solver_(make_solver(graph, tables)) {}

  void add_target(std::size_t number, Point at) {
    find_hubs(at, backward);
    by_hub_.add(number, hubs_);
    targets_.emplace_back(number, at);
  }

  void fill(Point start, std::span<double> row) {
    find_hubs(start, forward);
    by_hub_.lower(hubs_, row);
    if (tables_->sides == 1 && !graph_->is_symmetric()) {
      correct_mean_costs(start, row);
    }
  }

 private:
  void find_hubs(Point end, Side side) {
    UpwardSearch& search = searches_[side];
    search.start(tables_->nodes[graph_->extent().index_of(end)]);
    while (search.advance()) {
    }
    hubs_.clear();
    for (const UpwardSearch::ReachedNode& entry : search.reached()) {
      offer_hub(hubs_, entry.node, entry.cost);
    }
    const Key mask = tables_->hub_mask;
    for (const std::uint32_t access : search.access_nodes()) {
      const UpwardSearch::ReachedNode& entry = search.reached()[access];
      for (const Key key : tables_->label_of(entry.node, side)) {
        offer_hub(hubs_, static_cast<Node>(key & mask), entry.cost + cost_in(key & ~mask));
      }
    }
  }

  /// Turns each cost in `row`, the mean of the trips to a target and back, into the cost from
  /// `start`. Where this would leave too few exact digits, a single query gives the cost.
  void correct_mean_costs(Point start, std::span<double> row) {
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
  std::array<UpwardSearch, 2> searches_;
  HubList hubs_;
  TargetsByHub by_hub_;
  std::vector<std::pair<std::size_t, Point>> targets_;
  std::unique_ptr<Solver> solver_;
};

class CellHubIndex final : public Index {
 public:
  CellHubIndex(MoveGraph graph, Tables tables)
      : graph_(std::move(graph)), tables_(std::move(tables)) {}

  void store(IndexWriter& writer) const override { tables_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return cells::make_solver(graph_, tables_);
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

  [[nodiscard]] bool tabulate(const CostTable& table, const Job& job) const override {
    Tabulator tabulator(graph_, tables_);
    fill_table(tabulator, graph_, table, job);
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
  refuse_if_too_large(grid, graph, memory, job.stage(0, 0));
  Tables tables = build_tables(graph, memory, job);
  return std::make_unique<CellHubIndex>(std::move(graph), std::move(tables));
}

std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader) {
  return std::make_unique<CellHubIndex>(MoveGraph(grid, rules), Tables::load(reader));
}

}  // namespace gridpath::hub::cells
