#include "algorithms/anyangle/anyangle_hub.hpp"

#include "algorithms/anyangle/label_search.hpp"
#include "algorithms/common/arguments.hpp"
#include "algorithms/hub/corners/memory.hpp"
#include "search/online_index.hpp"

namespace gridpath::plane {
namespace {

class LabelIndex final : public OnlineIndex {
 public:
  LabelIndex(const Grid& grid, Rules rules, std::size_t memory, const Job& job)
      : OnlineIndex(grid, rules) {
    labels_ = Labels::build(corners_, memory, bytes().value_or(0), job);
  }
  LabelIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : OnlineIndex(grid, rules), labels_(Labels::load(reader)) {}

  void store(IndexWriter& writer) const override { labels_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_label_search(graph(), regions(), corners_, labels_);
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override {
    return floor_.bytes() + corners_.bytes() + labels_.bytes();
  }

  Floor floor_{graph().open()};
  CornerTable corners_{floor_};
  Labels labels_;
};

void configure_labels(const Arguments& arguments, Rules, Setup& setup) {
  const auto memory =
      hub::as_size(hub::megabyte * number_argument(arguments, "memory", 0.0, hub::max_megabytes));
  setup.build = [memory](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<LabelIndex>(grid, rules, memory, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<LabelIndex>(grid, rules, reader);
  };
}

}  // namespace
}  // namespace gridpath::plane

gridpath::Algorithm gridpath::anyangle_hub_algorithm() {
  return {
      .name = "anyangle-hub",
      .summary =
          "hub labels on the corners of walls; the shortest path at any angle, fastest once built",
      .promise = {.quality = Quality::shortest_any_angle, .in_plane = true},
      .support = on_plain_maps().with_default_moves_only(),
      .features = {Feature::cache},
      .parameters = {{"memory", "256", "the most that the index may take, in MB"}},
      .configure = plane::configure_labels};
}
