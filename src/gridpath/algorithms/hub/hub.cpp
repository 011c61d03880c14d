#include "gridpath/algorithms/hub/hub.hpp"

#include <cmath>

#include "gridpath/algorithms/arguments.hpp"
#include "gridpath/algorithms/hub/hub_solver.hpp"
#include "gridpath/algorithms/hub/packing.hpp"

namespace gridpath::hub {
namespace {

constexpr double megabyte = 1e6;
/// A map whose cells alone need more than this is huge.
constexpr std::size_t huge_bytes = 1'024'000'000;
/// Places in the tables take 32 bits.
constexpr double max_megabytes = 16'000;

/// Or half of all that a 32-bit machine can address.
std::size_t as_size(double bytes) {
  return static_cast<std::size_t>(std::min(bytes, static_cast<double>(PTRDIFF_MAX)));
}

/// Labels beyond this buy little speed for much memory and a long build.
std::size_t worthwhile_label_bytes(Extent extent) {
  return as_size(std::max(64 * megabyte, 512 * static_cast<double>(extent.cell_count())));
}

Error too_little(std::size_t memory, std::string_view how_much, std::size_t needed) {
  const double megabytes = std::ceil(static_cast<double>(needed) / megabyte);
  return Error(concat("hub needs ", how_much, " ", megabytes, " MB for this map, and memory is ",
                      static_cast<double>(memory) / megabyte, "; write hub:memory=", megabytes,
                      ", or use jps"),
               ErrorKind::too_large);
}

/// `taken` bytes of `memory` are in use for the map itself.
Tables build_tables(const MoveGraph& graph, std::size_t memory, std::size_t taken, const Job& job) {
  // The true need is known only from the hierarchy, and a huge map is not worth that wait.
  const std::size_t for_cells =
      taken + as_size(static_cast<double>(graph.extent().cell_count()) * sizeof(JumpTable::Lists));
  if (for_cells > std::max(memory, huge_bytes)) {
    throw too_little(memory, "more than", for_cells);
  }
  const CornerList corners(graph.open());
  JumpTable jumps(graph, corners, job.stage(0, 0.05));
  const Hierarchy hierarchy = contract(join_corners(graph, corners), job.stage(0.05, 0.7));
  const std::size_t least = taken + jumps.bytes() + bytes_without_labels(hierarchy);
  if (least > memory) {
    throw too_little(memory, "at least", least);
  }
  const std::size_t label_bytes = std::min(memory - least, worthwhile_label_bytes(graph.extent()));
  const std::vector<Label> labels =
      make_labels(hierarchy, label_bytes / bytes_per_entry, job.stage(0.7, 0.95));
  return pack_tables(std::move(jumps), hierarchy, labels, label_bytes);
}

class HubIndex final : public Index {
 public:
  HubIndex(const Grid& grid, Rules rules, std::size_t memory, const Job& job)
      : graph_(grid, rules), tables_(build_tables(graph_, memory, map_bytes(), job)) {}

  HubIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : graph_(grid, rules), tables_(Tables::load(grid.extent(), reader)) {}

  void store(IndexWriter& writer) const override { tables_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_hub_solver(graph_, lines_, tables_);
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return map_bytes() + tables_.bytes();
  }

 private:
  [[nodiscard]] std::size_t map_bytes() const { return graph_.bytes() + lines_.bytes(); }

  MoveGraph graph_;
  StraightLines lines_{graph_.open()};
  Tables tables_;
};

void configure(const Arguments& arguments, Rules, Setup& setup) {
  const auto memory = as_size(megabyte * number_argument(arguments, "memory", 0.0, max_megabytes));
  setup.build = [memory](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<HubIndex>(grid, rules, memory, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<HubIndex>(grid, rules, reader);
  };
}

}  // namespace
}  // namespace gridpath::hub

gridpath::Algorithm gridpath::hub_algorithm() {
  return {.name = "hub",
          .summary = "hub labels on corners; shortest, and the fastest once built",
          .support = {.moves = {Moves::eight}, .corners = {Corners::forbid}, .costs = false},
          .features = {Feature::cache},
          .parameters = {{"memory", "1024", "the most that the index may take, in MB"}},
          .configure = hub::configure};
}
