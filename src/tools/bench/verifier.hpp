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
  /// The reference is the cost with which the answer was compared.
  std::optional<double> reference;
  /// The reason is empty for the verdict `ok`, unless the row is on water.
  std::string reason;
  bool reference_listed = false;
  /// True if the scenario's cost is right for a path over water, which was read as walls.
  bool is_on_water = false;
};

/// Returns the result that a scenario's row lists. Returns nothing for a cost of 0 between
/// different ends, which means unreachable or unknown.
[[nodiscard]] std::optional<ReferenceResult> listed_reference(const ScenarioRow& row);

/// Reads the map again without its legend, since a published scenario's costs are for that map.
/// Returns nothing unless `grid` got terrain costs from a legend and the map can be read without.
[[nodiscard]] std::optional<LoadedMap> read_without_legend(const std::filesystem::path& path,
                                                           const Grid& grid, ReadOptions options);

/// These are other readings of a map, for which a scenario's costs may be right. Each may be null.
struct OtherReadings {
  /// The free cells of this grid are the map's water cells.
  const Grid* water = nullptr;
  const LoadedMap* without_legend = nullptr;
};

/// This verifies that the answers to some rows on one map keep an algorithm's promise. It trusts a
/// scenario's cost that agrees with the answer, and otherwise runs the reference search.
class AnswerVerifier {
 public:
  AnswerVerifier(const StepRules& rules, std::span<const ScenarioRow> rows, ReferenceSource source,
                 bool count_steps, OtherReadings readings = {});

  /// Runs, on every core, the reference searches that the rows from `first_row` on will need: on
  /// the grid if `needs_cells`, and in the plane for each anchor. The map must not be dynamic.
  void search_ahead(std::size_t first_row, bool needs_cells, std::span<const Anchor> anchors,
                    const std::function<void()>& on_progress);

  /// Discards the any-angle reference. Call this after each change of the map.
  void forget_plane() { plane_.reset(); }
  /// Returns the row's shortest any-angle path, searching only once. Scenarios list no such costs.
  const ReferenceResult& search_plane(std::size_t row, Anchor anchor);

  /// Returns the verdict on an answer to the row. `path_fault` is what `check_path` found.
  [[nodiscard]] Verification verify(std::size_t row, const ReportedResult& reported,
                                    const Fault& path_fault, const Promise& promise);

 private:
  /// True if the row needs the reference search whatever the answer is.
  [[nodiscard]] bool needs_search(std::size_t row) const;
  /// Returns the row's reference result, searching only once. Threads may search different rows.
  const ReferenceResult& search(std::size_t row);
  /// Builds the reference for any-angle searches, unless it exists.
  void build_plane();
  /// Returns the row's listed result, if it has one and the scenario is the source of references.
  [[nodiscard]] std::optional<ReferenceResult> listed(std::size_t row) const;
  [[nodiscard]] bool holds_without_legend(std::size_t row, const ReferenceResult& listed) const;
  [[nodiscard]] Verification verify_listing(std::size_t row, const ReferenceResult& listed,
                                            const ReferenceResult& searched) const;

  StepRules rules_;
  OtherReadings readings_;
  std::span<const ScenarioRow> rows_;
  ReferenceSource source_;
  /// True if a listed cost that the reference search contradicts gives `bad_reference`.
  bool checks_listing_;
  bool count_steps_;
  std::vector<std::optional<ReferenceResult>> searched_;
  std::unique_ptr<PlaneReference> plane_;
  /// This caches the any-angle reference results, by row and then by anchor.
  std::vector<std::array<std::optional<ReferenceResult>, 2>> searched_in_plane_;
};

struct RowFault {
  ScenarioRow row;
  std::string reason;
  /// True if the file is not at fault: the cost is right over water, which was read as walls.
  bool is_on_water = false;
};

/// Returns the rows whose listed cost is not the shortest under `rules`, or which have no path. A
/// fast search finds them, and the reference search confirms each. `water` is the water grid.
[[nodiscard]] std::vector<RowFault> find_faults(const MapQueries& queries, const Grid& grid,
                                                Rules rules, const Grid& water = {});

/// Returns the number of cells in each connected part of a map.
[[nodiscard]] std::vector<std::size_t> region_sizes(const Grid& grid, Rules rules);

}  // namespace gridpath
