#include "algorithms/hpa/hpa.hpp"

#include <memory>

#include "algorithms/common/arguments.hpp"
#include "algorithms/hpa/cluster_map.hpp"
#include "algorithms/hpa/hpa_solver.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/rules.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

class HpaIndex final : public OnlineIndex {
 public:
  HpaIndex(const Grid& grid, Rules rules, int side, const Job& job)
      : OnlineIndex(grid, rules), clusters_(graph(), side, job), workers_(job.workers()) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_hpa_solver(*this, clusters_);
  }

  /// A cluster's crossings depend on the cells just outside it too.
  void update(const Grid& grid, std::span<const Area> changed) override {
    std::vector<Area> reached;
    for (const Area area : changed) {
      update_graph(grid, area);
      reached.push_back(graph().affected_by(area));
    }
    clusters_.rebuild(reached, Job(workers_));
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return clusters_.bytes(); }

  ClusterMap clusters_;
  Workers workers_;
};

void configure_hpa(const Arguments& arguments, Rules, Setup& setup) {
  const int side = number_argument(arguments, "cluster", 2, 256);
  setup.build = [side](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<HpaIndex>(grid, rules, side, job);
  };
}

}  // namespace

Algorithm hpa_algorithm() {
  return {.name = "hpa",
          .summary = "hierarchical search over clusters; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = on_terrain(),
          .features = {Feature::update},
          .parameters = {{"cluster", "48", "the side of a cluster, from 2 to 256"}},
          .configure = configure_hpa,
          .stand_in = "astar"};
}

}  // namespace gridpath
