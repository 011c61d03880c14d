#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bench/records.hpp"
#include "bench/settings.hpp"
#include "check/plane_reference.hpp"
#include "formats/read_options.hpp"
#include "formats/scenario.hpp"

namespace gridpath {

struct Judgement {
  Verdict verdict = Verdict::ok;
  /// The cost that the answer was held to.
  std::optional<double> reference;
  /// Empty for `ok`, unless the row is on water.
  std::string reason;
  bool reference_listed = false;
  /// The scenario's cost is right for a path over water, which was read as walls.
  bool is_on_water = false;
};

/// Nothing for a cost of 0 between different ends, which means unreachable or unknown.
[[nodiscard]] std::optional<Truth> listed_truth(const ScenarioRow& row);

/// How a scenario's cost differs from what the reference search found.
[[nodiscard]] Fault compare_references(const Truth& listed, const Truth& searched);

/// What is found when a row's cost does not hold on the map as it was read.
struct Dispute {
  std::string reason;
  /// The row is sound, and only asks for a path over water.
  bool is_on_water = false;
};

/// Searches `water`, as in `LoadedMap`, for a row with both ends on it. Nothing for another row.
[[nodiscard]] std::optional<Dispute> settle_on_water(const Grid& water, Rules rules, Query query,
                                                     const Truth& listed);

/// If `grid` got terrain costs from a legend, returns its map as it is without one. A published
/// scenario's costs are for that map.
[[nodiscard]] std::optional<LoadedMap> read_without_legend(const std::filesystem::path& path,
                                                           const Grid& grid, ReadOptions options);

/// Other readings of a map for which a scenario's costs may be right. Each may be null.
struct OtherReadings {
  /// The map's water, as in `LoadedMap`.
  const Grid* water = nullptr;
  const LoadedMap* without_legend = nullptr;
};

/// Holds the answers to some rows on one map to their promises. It trusts the scenario's costs as
/// far as they agree with an answer, and lets the reference search settle the rest.
class Judge {
 public:
  Judge(const StepRules& rules, std::span<const ScenarioRow> rows, ReferenceSource source,
        bool count_steps, OtherReadings readings = {});

  /// Whether the reference search will be needed for this row whatever the answer.
  [[nodiscard]] bool needs_search(std::size_t row) const;

  /// Runs it, unless that was done before. Different rows may be searched by different threads.
  const Truth& search(std::size_t row);

  /// Makes ready for searches in the plane, unless it is. After a change of the map,
  /// `forget_plane`.
  void survey_plane();
  void forget_plane() { plane_.reset(); }
  /// Like `search`. Scenarios list no such lengths. Only on a map that was surveyed may threads
  /// share it.
  const Truth& search_plane(std::size_t row, Anchor anchor);

  /// `path_fault` is what `check_path` found.
  [[nodiscard]] Judgement judge(std::size_t row, const Claim& claim, const Fault& path_fault,
                                const Promise& promise);

 private:
  /// What the scenario says, if it says anything and is to be used.
  [[nodiscard]] std::optional<Truth> listed(std::size_t row) const;
  [[nodiscard]] bool holds_without_legend(std::size_t row, const Truth& listed) const;
  [[nodiscard]] Judgement judge_listing(std::size_t row, const Truth& listed,
                                        const Truth& searched) const;

  StepRules rules_;
  OtherReadings readings_;
  std::span<const ScenarioRow> rows_;
  ReferenceSource source_;
  /// Whether a listed cost that the reference search contradicts is a fault of the scenario.
  bool checks_listing_;
  bool count_steps_;
  std::vector<std::optional<Truth>> searched_;
  std::unique_ptr<PlaneReference> plane_;
  /// By anchor.
  std::vector<std::array<std::optional<Truth>, 2>> searched_in_plane_;
};

}  // namespace gridpath
