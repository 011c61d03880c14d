#include "algorithms/anyangle/anyangle.hpp"

#include "algorithms/anyangle/corner_search.hpp"
#include "search/online_index.hpp"

namespace gridpath::plane {
namespace {

/// These keep preparing in step with the map's size, however open or cluttered it is.
constexpr SightGraph::Limits light{
    .rows = 4096, .sights = 96, .bytes = 256'000'000, .takes_head_on = false};

class SightIndex final : public OnlineIndex {
 public:
  SightIndex(const Grid& grid, Rules rules, const Job& job)
      : OnlineIndex(grid, rules), sights_(corners_, light, job) {}

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_corner_search(graph(), regions(), sights_);
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    constexpr std::size_t rows_for_an_edit = 100'000;
    constexpr std::size_t rows_for_a_cell = 200;
    std::size_t rows = 0;
    for (const Area area : changed) {
      if (const std::span flipped = update_graph(grid, area); !flipped.empty()) {
        take_over(flipped);
        rows = std::max(rows, rows_for_an_edit) + (rows_for_a_cell * flipped.size());
      }
    }
    sights_.mend(rows);
  }

  void refresh(const Job& job) override {
    OnlineIndex::refresh(job);
    sights_.mend(Scanner::no_limit);
  }

 private:
  void take_over(std::span<const Point> flipped) {
    floor_.update(flipped);
    std::vector<CornerId> changed;
    Area cells = square_at(flipped.front(), 1);
    for (const Point cell : flipped) {
      cells = cells.including(cell);
      for_each_point(square_at(cell, 1).grown(0, 1, graph().extent()), [&](Point point) {
        if (const CornerId corner = corners_.update(point); corner != no_corner) {
          changed.push_back(corner);
        }
      });
    }
    sights_.disturb(cells, changed);
  }

  [[nodiscard]] std::size_t table_bytes() const override {
    return floor_.bytes() + corners_.bytes() + sights_.bytes();
  }

  Floor floor_{graph().open()};
  CornerTable corners_{floor_};
  SightGraph sights_;
};

void configure_search(const Arguments&, Rules, Setup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<SightIndex>(grid, rules, job);
  };
}

}  // namespace
}  // namespace gridpath::plane

gridpath::Algorithm gridpath::anyangle_algorithm() {
  return {.name = "anyangle",
          .summary = "A* over the corners of walls; the shortest path at any angle",
          .promise = {.quality = Quality::shortest_any_angle, .in_plane = true},
          .support = on_plain_maps().with_default_moves_only(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .configure = plane::configure_search};
}
