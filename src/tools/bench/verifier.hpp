#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/records.hpp"
#include "bench/settings.hpp"
#include "check/reference_search.hpp"
#include "formats/common/read_options.hpp"
#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

struct Verification {
  Verdict verdict = Verdict::ok;
  /// This is the shortest path's cost, with which the answer was compared.
  std::optional<double> reference;
  /// This explains the verdict. For `ok` it is empty, unless the query's ends are on water cells.
  std::string reason;
  bool reference_listed = false;
  /// True if the scenario's cost is right for a path over water, which was read as walls.
  bool is_on_water = false;
};

/// Returns the result that a scenario's row lists. Returns nothing for a cost of 0 between
/// different ends, which means unreachable or unknown.
[[nodiscard]] std::optional<ReferenceResult> listed_reference(const ScenarioRow& row);

/// Reads the map again without the user's costs for its characters (the legend), as published
/// scenarios assume. Returns nothing if there is no legend or no costs, or if that read fails.
[[nodiscard]] std::optional<LoadedMap> read_without_legend(const std::filesystem::path& path,
                                                           const Grid& grid, ReadOptions options);

/// A scenario's costs may be meant for these variants of its map. Each of them may be null.
struct OtherMapReadings {
  /// The free cells of this grid are the map's water cells.
  const Grid* water = nullptr;
  const LoadedMap* without_legend = nullptr;
  /// True if a legend gave costs to a dynamic scenario's patches. Listed costs are then not
  /// checked.
  bool has_legend_patches = false;
};

/// This verifies that answers to queries on one map are as short as their algorithm guarantees. It
/// trusts a scenario's cost that agrees with the answer, and otherwise finds the shortest itself.
class AnswerVerifier {
 public:
  AnswerVerifier(const StepRules& rules, std::span<const ScenarioRow> rows, ReferenceSource source,
                 bool count_steps, OtherMapReadings readings = {});

  /// Finds, on every core, the shortest costs for the queries from `first_row` on: of grid paths if
  /// `needs_cells`, and of any-angle paths for each anchor. `map` must hold the grid of the
  /// rules. It goes through its changes meanwhile, and is then rewound.
  void search_ahead(PatchedGrid& map, std::size_t first_row, bool needs_cells,
                    std::span<const Anchor> anchors, const std::function<void()>& on_progress);

  /// Returns, and caches, the least any-angle cost of query `row`. Scenarios list no such costs.
  const ReferenceResult& search_plane(std::size_t row, Anchor anchor);

  /// Returns the verdict on an answer to query `row`. `path_fault` is what `check_path` found.
  [[nodiscard]] Verification verify(std::size_t row, const ReportedResult& reported,
                                    const Fault& path_fault, const Promise& promise);

 private:
  /// Does the work of `search_ahead` for the queries before `end_row`, which all see the same map.
  void search_rows(std::size_t first_row, std::size_t end_row, bool needs_cells,
                   std::span<const Anchor> anchors, const std::function<void()>& on_progress);
  /// True if the scenario's cost cannot verify query `row`, so that a search must, for any answer.
  [[nodiscard]] bool needs_search(std::size_t row) const;
  /// Returns, and caches, the least cost of query `row`. Threads may ask for different queries.
  const ReferenceResult& search(std::size_t row);
  /// Builds the visibility graph that finds shortest any-angle costs, unless it exists already.
  void build_plane();
  /// Returns the scenario's cost for query `row`, if it lists one and such costs are to be used.
  [[nodiscard]] std::optional<ReferenceResult> listed(std::size_t row) const;
  [[nodiscard]] bool holds_without_legend(std::size_t row, const ReferenceResult& listed) const;
  [[nodiscard]] Verification verify_listing(std::size_t row, const ReferenceResult& listed,
                                            const ReferenceResult& searched) const;

  StepRules rules_;
  OtherMapReadings readings_;
  std::span<const ScenarioRow> rows_;
  ReferenceSource source_;
  /// True if a wrong cost in the scenario file is reported, with the verdict `bad_reference`.
  bool checks_listing_;
  bool count_steps_;
  std::vector<std::optional<ReferenceResult>> searched_;
  std::unique_ptr<PlaneReference> plane_;
  /// This caches the shortest any-angle costs, by query and then by `Anchor`.
  std::vector<std::array<std::optional<ReferenceResult>, 2>> searched_in_plane_;
};

struct RowFault {
  ScenarioRow row;
  std::string reason;
  /// True if the scenario's cost is right after all, for a path over water that was read as walls.
  bool is_on_water = false;
};

/// Returns the queries whose listed cost is not the shortest under `rules`, or that have no path. A
/// fast search finds them and a plain one confirms them. On `water`, only water cells are free.
[[nodiscard]] std::vector<RowFault> find_faults(const MapQueries& queries, const Grid& grid,
                                                Rules rules, const Grid& water = {});

/// Returns the number of cells in each connected part of a map.
[[nodiscard]] std::vector<std::size_t> region_sizes(const Grid& grid, Rules rules);

}  // namespace gridpath
