#include "algorithms/hub/corners/hub.hpp"

#include <cmath>

#include "algorithms/common/arguments.hpp"
#include "algorithms/hub/cells/cell_hub.hpp"
#include "algorithms/hub/corners/hub_solver.hpp"
#include "algorithms/hub/corners/memory.hpp"
#include "algorithms/hub/corners/packing.hpp"
#include "algorithms/hub/corners/tabulate.hpp"

namespace gridpath::hub {
namespace {

/// A map whose corners alone need more than this is huge.
constexpr std::size_t huge_bytes = 1'024'000'000;
constexpr std::size_t least_bytes_per_corner = 72;

/// Labels beyond this buy little speed for much memory and a long build.
std::size_t worthwhile_label_bytes(Extent extent) {
  return as_size(std::max(64 * megabyte, 512 * static_cast<double>(extent.cell_count())));
}

/// `taken` bytes of `memory` are in use for the map itself. Labels gain more than the table of
/// jumps does, so that is made only if it leaves room for them.
Tables build_tables(const MoveGraph& graph, std::size_t memory, std::size_t taken, const Job& job) {
  const CornerList corners(graph.open());
  const std::size_t for_scans = taken + Scanner(graph).bytes() + (corners.size() * sizeof(Node));
  // The true need is known only from the hierarchy, and a huge map is not worth that wait.
  const std::size_t for_corners = for_scans + (corners.size() * least_bytes_per_corner);
  if (for_corners > std::max(memory, huge_bytes)) {
    throw too_little(memory, "more than", for_corners, "jps");
  }
  const Hierarchy hierarchy = contract(join_corners(graph, corners, job), job.stage(0, 0.65));
  const std::uint32_t most_hops =
      for_scans + bytes_without_labels(hierarchy, any_hops) <= memory / 2 ? any_hops : few_hops;
  const std::size_t unlabelled = bytes_without_labels(hierarchy, most_hops);
  if (for_scans + unlabelled > memory) {
    throw too_little(memory, "at least", for_scans + unlabelled, "jps");
  }
  const std::size_t worthwhile = worthwhile_label_bytes(graph.extent());
  const std::vector<Label> labels = make_labels(
      hierarchy, std::min(memory - for_scans - unlabelled, worthwhile) / bytes_per_entry,
      job.stage(0.65, 0.9));
  const std::size_t labelled = taken + unlabelled + (count_entries(labels) * bytes_per_entry);
  if (labelled +
          as_size(static_cast<double>(graph.extent().cell_count()) * sizeof(JumpTable::Lists)) <
      memory) {
    JumpTable jumps(graph, corners, job.stage(0.9, 0.95));
    if (labelled + jumps.bytes() <= memory) {
      const std::size_t label_bytes =
          std::min(memory - taken - unlabelled - jumps.bytes(), worthwhile);
      return pack_tables(std::move(jumps), hierarchy, labels, label_bytes, most_hops, job);
    }
  }
  return pack_tables({}, hierarchy, labels, 0, most_hops, job);
}

class HubIndex final : public Index {
 public:
  HubIndex(const Grid& grid, Rules rules, std::size_t memory, const Job& job)
      : graph_(grid, rules), tables_(build_tables(graph_, memory, map_bytes(), job)) {}

  HubIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : graph_(grid, rules), tables_(Tables::load(grid.extent(), reader)) {}

  void store(IndexWriter& writer) const override { tables_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return make_hub_solver(graph_, lines_, tables_, scanner_ ? &*scanner_ : nullptr);
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

  [[nodiscard]] bool tabulate(const CostTable& table, const Job& job) const override {
    hub::tabulate(graph_, lines_, tables_, scanner_ ? &*scanner_ : nullptr, table, job);
    return true;
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return map_bytes() + tables_.bytes() + (scanner_ ? scanner_->bytes() : 0);
  }

 private:
  [[nodiscard]] std::size_t map_bytes() const { return graph_.bytes() + lines_.bytes(); }

  MoveGraph graph_;
  StraightLines lines_{graph_.open()};
  Tables tables_;
  std::optional<Scanner> scanner_ =
      tables_.jumps.empty() ? std::optional(Scanner(graph_)) : std::nullopt;
};

bool bends_only_at_corners(const Grid& grid, Rules rules) {
  return !grid.has_costs() && !adds_costs(rules) && rules.moves == Moves::eight &&
         rules.corners == Corners::forbid;
}

void configure(const Arguments& arguments, Rules, Setup& setup) {
  const auto memory = as_size(megabyte * number_argument(arguments, "memory", 0.0, max_megabytes));
  setup.build = [memory](const Grid& grid, Rules rules, const Job& job) -> std::unique_ptr<Index> {
    if (!bends_only_at_corners(grid, rules)) {
      return cell_hub::build_index(grid, rules, memory, job);
    }
    return std::make_unique<HubIndex>(grid, rules, memory, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) -> std::unique_ptr<Index> {
    if (!bends_only_at_corners(grid, rules)) {
      return cell_hub::load_index(grid, rules, reader);
    }
    return std::make_unique<HubIndex>(grid, rules, reader);
  };
}

}  // namespace
}  // namespace gridpath::hub

gridpath::Algorithm gridpath::hub_algorithm() {
  return {.name = "hub",
          .summary = "hub labels; shortest, and the fastest once built",
          .support = on_terrain(),
          .features = {Feature::cache},
          .parameters = {{"memory", "1024", "the most that the index may take, in MB"}},
          .configure = hub::configure};
}
