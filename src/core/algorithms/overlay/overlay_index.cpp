// `overlay` stores the costs between each tile's border cells, as in Customizable Route Planning
// (Delling, Goldberg, Pajor and Werneck, 2011), so an edit changes only its own tiles. Those costs
// are rounded down to 16 bits, which makes them quick to read but only lower bounds. A query uses
// them as the heuristic of `sweep`, which finds the exact path.

#include <vector>

#include "algorithms/common/entries.hpp"
#include "algorithms/overlay/overlay.hpp"
#include "algorithms/overlay/overlay_heuristic.hpp"
#include "tiles/sweep_solver.hpp"

namespace gridpath {
namespace {

/// The index of a map with this many cells takes 2.4 GB.
constexpr std::size_t most_overlay_cells = std::size_t{1} << 26;

/// Returns the map as one with terrain costs, so that its first such cost is an edit like any
/// other.
Grid with_terrain_costs(const Grid& grid) {
  CellCosts costs = grid.costs();
  costs.expect_to_vary();
  return {grid.extent(), std::move(costs)};
}

class OverlayIndex final : public OnlineIndex {
 public:
  OverlayIndex(const Grid& grid, Rules rules, const Job& job)
      : OnlineIndex(with_terrain_costs(grid), rules),
        overlay_(graph(), job),
        workers_(job.workers()) {}
  OverlayIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : OnlineIndex(with_terrain_costs(grid), rules), overlay_(graph(), reader), workers_{1} {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_guided_solver(*this);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_guided_solver(
      const Index& with_more_walls) const override {
    // A wall beside a diagonal step drops out of this rule's mean, and so can make the step
    // cheaper.
    const bool walls_can_help =
        graph().rules().step_cost == StepCost::touched && graph().cuts_corners();
    const bool bounds_hold = &with_more_walls == this || !walls_can_help;
    return make_sweep_solver(static_cast<const OnlineIndex&>(with_more_walls),
                             bounds_hold ? make_overlay_heuristic(overlay_) : nullptr);
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    affected_.clear();
    for (const Area area : changed) {
      update_graph(grid, area);
      affected_.push_back(graph().changed_by(area));
    }
    overlay_.rebuild(affected_, workers_);
  }

  void store(IndexWriter& writer) const override { overlay_.store(writer); }

 private:
  [[nodiscard]] std::size_t table_bytes() const override { return overlay_.bytes(); }

  Overlay overlay_;
  Workers workers_;
  std::vector<Area> affected_;
};

void configure_overlay(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job& job) {
    if (const std::size_t cells = grid.extent().cell_count(); cells > most_overlay_cells) {
      throw Error(concat("overlay takes maps of up to ", most_overlay_cells,
                         " cells, and this has ", cells, "; use sweep"),
                  ErrorKind::too_large);
    }
    return std::make_unique<OverlayIndex>(grid, rules, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<OverlayIndex>(grid, rules, reader);
  };
}

}  // namespace

Algorithm overlay_algorithm() {
  return {.name = "overlay",
          .summary = "sweep, guided by an index that takes edits; shortest",
          .support = on_any_graph(),
          .features = {Feature::slice, Feature::partial, Feature::update, Feature::cache,
                       Feature::goals},
          .configure = configure_overlay,
          .fallback = "sweep",
          .guides_fallback = true};
}

}  // namespace gridpath
