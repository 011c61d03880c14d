#include "gridpath/algorithms/hpa/hpa.hpp"

#include <memory>

#include "gridpath/algorithms/arguments.hpp"
#include "gridpath/algorithms/hpa/cluster_map.hpp"
#include "gridpath/algorithms/hpa/hpa_solver.hpp"
#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/rules.hpp"
#include "gridpath/search/online_index.hpp"
#include "gridpath/search/solver.hpp"
#include "gridpath/support/progress.hpp"

namespace gridpath {
namespace {

class HpaIndex final : public OnlineIndex {
 public:
  HpaIndex(const Grid& grid, Rules rules, int side, const Progress& progress)
      : OnlineIndex(grid, rules), clusters_(graph(), side, progress) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_hpa_solver(*this, clusters_);
  }

  /// A cluster's crossings depend on the cells just outside it too.
  void update(const Grid& grid, Area changed) override {
    clusters_.rebuild(update_graph(grid, changed).grown(1, 1, grid.extent()), [](double) {});
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return clusters_.bytes(); }

  ClusterMap clusters_;
};

void configure_hpa(const Arguments& arguments, Rules, Setup& setup) {
  const int side = number_argument(arguments, "cluster", 2, 256);
  setup.build = [side](const Grid& grid, Rules rules, const Progress& progress) {
    return std::make_unique<HpaIndex>(grid, rules, side, progress);
  };
}

}  // namespace

Algorithm hpa_algorithm() {
  return {.name = "hpa",
          .summary = "hierarchical search over clusters; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .features = {Feature::update},
          .parameters = {{"cluster", "48", "the side of a cluster, from 2 to 256"}},
          .configure = configure_hpa};
}

}  // namespace gridpath
