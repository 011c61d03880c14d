// Jump point search (Harabor and Grastien, 2011 and 2014) follows only the canonical one of all
// equally short paths, and queues only the jump points, where that path bends around a corner. It
// finds shortest paths on plain maps.

#include "algorithms/common/entries.hpp"
#include "algorithms/jps/jump_search.hpp"
#include "algorithms/jps/scanned_jumps.hpp"
#include "algorithms/jps/stop_map.hpp"
#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "search/online_index.hpp"

namespace gridpath {
namespace {

class JpsIndex final : public OnlineIndex {
 public:
  JpsIndex(const Grid& grid, Rules rules)
      : OnlineIndex(grid, rules), stops_(StopMap::for_all_directions(graph().open())) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    if (!graph().has_diagonals()) {
      return std::make_unique<JumpSearch<FourWayJumps>>(*this, FourWayJumps(graph(), stops_));
    }
    if (graph().cuts_corners()) {
      return std::make_unique<JumpSearch<CornerCuttingJumps>>(*this,
                                                              CornerCuttingJumps(graph(), stops_));
    }
    return std::make_unique<JumpSearch<EightWayJumps>>(*this, EightWayJumps(graph(), stops_));
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    for (const Area area : changed) {
      for (const Point cell : update_graph(grid, area)) {
        for (StopMap& stops : stops_) {
          stops.set_wall(cell, !graph().open().test(cell));
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override {
    return 2 * (stops_[north].bytes() + stops_[east].bytes());
  }

  StopMaps stops_;
};

void configure(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job&) {
    return std::make_unique<JpsIndex>(grid, rules);
  };
}

}  // namespace

Algorithm jps_algorithm() {
  return {.name = "jps",
          .summary = "jump point search; shortest, with no index to build",
          .support = on_plain_maps(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .configure = configure};
}

}  // namespace gridpath
