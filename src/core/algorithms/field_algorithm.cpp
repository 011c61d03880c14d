#include <array>

#include "algorithms/common/entries.hpp"
#include "fields/dijkstra_variants.hpp"

namespace gridpath {
namespace {

/// Computes every cell's cost to the goal, and follows that field from the start.
class FieldSolver final : public Solver {
 public:
  explicit FieldSolver(const MoveGraph& graph)
      : Solver(graph, nullptr), dijkstra_(make_field_dijkstra(graph)) {}

  [[nodiscard]] std::span<const double> field() const override {
    return counters().expanded > 0 ? dijkstra_->costs() : std::span<const double>();
  }

 private:
  void begin() override {}

  Status search(std::uint64_t) override {
    dijkstra_->complete(Flow::to, std::array{query().goal}, wall);
    mutable_counters() = {dijkstra_->expanded(), dijkstra_->expanded()};
    return dijkstra_->costs()[graph().extent().index_of(query().start)] < wall ? Status::found
                                                                               : Status::no_path;
  }

  void write_turns(Path& turns) override {
    dijkstra_->trace_back(query().start, [&](Point cell, const std::optional<Step>&) {
      graph().extend(turns, cell);
      return true;
    });
  }

  std::unique_ptr<FieldDijkstra> dijkstra_;
};

/// Holds only the move graph, since a distance field needs no table of connected regions.
class FieldIndex final : public Index {
 public:
  FieldIndex(const Grid& grid, Rules rules) : graph_(grid, rules) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<FieldSolver>(graph_);
  }
  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }
  [[nodiscard]] std::optional<std::size_t> bytes() const override { return graph_.bytes(); }

  void update(const Grid& grid, std::span<const Area> changed) override {
    for (const Area area : changed) {
      graph_.update(grid, area);
    }
  }
  void refresh(const Job&) override { graph_.refresh_cheapest_cost(); }

 private:
  MoveGraph graph_;
};

void configure_field(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job&) {
    return std::make_unique<FieldIndex>(grid, rules);
  };
}

}  // namespace

Algorithm field_algorithm() {
  return {.name = "field",
          .summary = "a whole field to the goal, to time and check fields; shortest",
          .support = on_any_graph().with("turn_cost"),
          .features = {Feature::update},
          .configure = configure_field};
}

}  // namespace gridpath
