#include "algorithms/hub/corners/corner_hub.hpp"

#include <numbers>
#include <unordered_map>

#include "algorithms/hub/common/many_to_many.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "algorithms/hub/corners/build.hpp"
#include "algorithms/hub/corners/upward_search.hpp"

namespace gridpath::hub::corners {
namespace {

constexpr std::size_t least_bytes_per_corner = 72;

/// Returns the size beyond which labels buy little speed for much memory and a long build.
std::size_t worthwhile_label_bytes(Extent extent) {
  return as_size(std::max(64 * megabyte, 512 * static_cast<double>(extent.cell_count())));
}

/// True if a jump table would be large and save little, as among small rooms, where scans are
/// short. The length of a scan is measured from cells spread over the map.
bool scans_are_enough(const MoveGraph& graph) {
  constexpr double large_table = 2 * megabyte;
  constexpr std::size_t short_scan = 8;
  constexpr std::uint64_t samples = 4096;
  const std::size_t cells = graph.extent().cell_count();
  std::size_t open = 0;
  std::size_t steps = 0;
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    auto cell = static_cast<CellIndex>(sample * 0x9e37'79b1U % cells);
    const auto diagonal = static_cast<Direction>(north_east + (sample % 4));
    open += graph.moves(cell).empty() ? 0 : 1;
    for (; graph.moves(cell).has(diagonal); cell = graph.neighbour(cell, diagonal)) {
      ++steps;
    }
  }
  const double open_cells = static_cast<double>(cells) * static_cast<double>(open) / samples;
  return open_cells * sizeof(JumpTable::Lists) > large_table && steps < short_scan * open;
}

/// Builds the fastest tables that fit in `memory` bytes, of which `taken` are in use for the map
/// itself. Labels gain more than the jump table does, so the jump table is made only if it leaves
/// room for them. Unless `memory` is above its default, the table must also be worth its size.
/// Throws an `Error` if nothing fits.
Tables build_tables(const MoveGraph& graph, std::size_t memory, std::size_t taken, const Job& job) {
  const CornerList corners(graph.open());
  const std::size_t for_scans =
      taken + JumpScanner(graph).bytes() + (corners.size() * sizeof(Node));
  // The true need is known only from the hierarchy, and a huge map is not worth that wait.
  const std::size_t for_corners = for_scans + (corners.size() * least_bytes_per_corner);
  if (for_corners > std::max(memory, default_memory)) {
    throw too_little(memory, "more than", for_corners, "jps");
  }
  const Hierarchy hierarchy = contract(build_corner_graph(graph, corners, job), job.stage(0, 0.65));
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
  if ((memory > default_memory || !scans_are_enough(graph)) &&
      labelled +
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

double octile_cost(Point offset) {
  return (longer_side(offset) - shorter_side(offset)) +
         (std::numbers::sqrt2 * shorter_side(offset));
}

/// This fills the rows of a table of costs. Like a single query, it tries the direct path, paths
/// through a jump point that both ends reach, and paths through a hub.
class Tabulator {
 public:
  Tabulator(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
            const JumpScanner* scanner)
      : lines_(&lines),
        tables_(&tables),
        end_(graph.extent(), scanner),
        upward_search_(tables),
        hubs_(tables.node_count),
        by_hub_(tables.node_count) {}

  void add_target(std::size_t number, Point at) {
    attach(at);
    by_hub_.add(number, hubs_);
    targets_.emplace_back(number, end_.direct_reach());
  }

  void fill(Point start, std::span<double> row) {
    attach(start);
    by_hub_.lower(hubs_, row);
    for (const auto& [number, target] : targets_) {
      if (end_.direct_reach().reaches(target.at, *lines_)) {
        row[number] = octile_cost(target.at - start);
      }
    }
    for (const AccessNode& access : end_.access_nodes()) {
      const double to_bend = octile_cost(access.jump_point - start);
      for (const auto& [number, rest] : targets_reaching(access.jump_point)) {
        row[number] = std::min(row[number], to_bend + rest);
      }
    }
  }

 private:
  /// This pairs a target's number with the cost of its direct path to some jump point.
  using DirectTarget = std::pair<std::size_t, double>;

  /// Returns the targets that reach the jump point `bend` by going diagonally and then straight.
  /// Many starts share a jump point, so the answer is cached.
  std::span<const DirectTarget> targets_reaching(Point bend) {
    constexpr std::size_t most_kept = 4'000'000;
    if (direct_targets_.size() > most_kept) {
      direct_targets_.clear();
      range_of_bend_.clear();
    }
    const auto [entry, is_new] = range_of_bend_.try_emplace((bend.y * max_side) + bend.x);
    auto& [first, end] = entry->second;
    if (is_new) {
      first = direct_targets_.size();
      for (const auto& [number, target] : targets_) {
        if (target.reaches(bend, *lines_)) {
          direct_targets_.emplace_back(number, octile_cost(target.at - bend));
        }
      }
      end = direct_targets_.size();
    }
    return std::span(direct_targets_).subspan(first, end - first);
  }

  void attach(Point at) {
    const Metric metric = tables_->metric;
    end_.attach(at, *tables_);
    hubs_.clear();
    for (const AccessNode& access : tables_->needs_upward_search()
                                        ? upward_search_.run(end_.access_nodes())
                                        : end_.access_nodes()) {
      const Key* const label = &tables_->labels[access.label_or_rank];
      for (const Key key : std::span(label + 1, static_cast<std::size_t>(*label))) {
        const Length length = access.distance + (key & ~metric.hub_mask);
        offer_hub(hubs_, metric.hub_of(key),
                  static_cast<double>(length) / static_cast<double>(metric.straight));
      }
    }
  }

  const StraightLines* lines_;
  const Tables* tables_;
  QueryEnd end_;
  UpwardSearch upward_search_;
  HubList hubs_;
  TargetsByHub by_hub_;
  std::vector<std::pair<std::size_t, DirectReach>> targets_;
  std::vector<DirectTarget> direct_targets_;
  /// Maps a jump point's position to the range of `direct_targets_` that lists who reaches it.
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> range_of_bend_;
};

class CornerHubIndex final : public Index {
 public:
  CornerHubIndex(const Grid& grid, Rules rules, std::size_t memory, const Job& job)
      : graph_(grid, rules), tables_(build_tables(graph_, memory, map_bytes(), job)) {}

  CornerHubIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : graph_(grid, rules), tables_(Tables::load(grid.extent(), reader)) {}

  void store(IndexWriter& writer) const override { tables_.store(writer); }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return corners::make_solver(graph_, lines_, tables_, scanner_ ? &*scanner_ : nullptr);
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

  [[nodiscard]] bool tabulate(const CostTable& table, const Job& job) const override {
    Tabulator tabulator(graph_, lines_, tables_, scanner_ ? &*scanner_ : nullptr);
    fill_table(tabulator, graph_, table, job);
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
  std::optional<JumpScanner> scanner_ =
      tables_.jumps.empty() ? std::optional(JumpScanner(graph_)) : std::nullopt;
};

}  // namespace

std::unique_ptr<Index> build_index(const Grid& grid, Rules rules, std::size_t memory,
                                   const Job& job) {
  return std::make_unique<CornerHubIndex>(grid, rules, memory, job);
}

std::unique_ptr<Index> load_index(const Grid& grid, Rules rules, IndexReader& reader) {
  return std::make_unique<CornerHubIndex>(grid, rules, reader);
}

}  // namespace gridpath::hub::corners
