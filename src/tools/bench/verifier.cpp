#include "bench/verifier.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "algorithms/choice.hpp"
#include "check/checker.hpp"
#include "check/step_rules.hpp"
#include "formats/map_file.hpp"
#include "formats/movingai_map.hpp"
#include "formats/queries/patch_script.hpp"
#include "grid/area.hpp"
#include "grid/outcome.hpp"
#include "grid/regions.hpp"
#include "grid/strong_components.hpp"
#include "search/index.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

/// Returns a fault if a scenario's listed cost differs from what the reference search found.
Fault compare_references(const ReferenceResult& listed, const ReferenceResult& searched) {
  if (!listed.cost) {
    return searched.cost
               ? fmt::format("the scenario lists no path, but one costs {}", *searched.cost)
               : Fault();
  }
  const double listed_cost = *listed.cost;
  if (!searched.cost) {
    return fmt::format("the scenario lists cost {}, but there is no path", listed_cost);
  }
  if (std::abs(*searched.cost - listed_cost) > listed.tolerance) {
    return fmt::format("the scenario lists cost {}, but the shortest is {}", listed_cost,
                       *searched.cost);
  }
  return std::nullopt;
}

/// This explains why the cost that a scenario lists for a query is not the shortest on the map.
struct CostMismatch {
  std::string reason;
  /// True if the listed cost is right for a path across water cells, which were read as walls.
  bool is_on_water = false;
};

/// Checks a scenario's `listed` cost on `water`, a grid on which only the map's water is free, and
/// says whether it holds there. Returns nothing unless both ends of the query are on water.
std::optional<CostMismatch> check_on_water(const Grid& water, Rules rules, Query query,
                                           const ReferenceResult& listed) {
  if (!water.is_free(query.start) || !water.is_free(query.goal)) {
    return std::nullopt;
  }
  if (const Fault fault =
          compare_references(listed, compute_reference({water, rules}, query, false))) {
    return CostMismatch{"over water, " + *fault};
  }
  return CostMismatch{
      fmt::format("the listed cost is right for a path over water (W), which was read "
                  "as a wall; solve it with --legend '{}'",
                  water_legend),
      true};
}

/// True if the movement rules are the defaults, which a scenario's costs are assumed to be for.
bool has_default_rules(const StepRules& rules) {
  return rules.rules() == Rules{.anchor = rules.rules().anchor};
}

/// Replaces `automatic` by `file` under default rules without terrain costs, or else by `compute`.
/// A file's costs are too coarsely rounded for terrain, whose steps may cost little.
ReferenceSource resolve(ReferenceSource source, const StepRules& rules) {
  if (source != ReferenceSource::automatic) {
    return source;
  }
  return has_default_rules(rules) && !rules.grid().has_costs() ? ReferenceSource::file
                                                               : ReferenceSource::compute;
}

Verification conclude(const Fault& fault, Verdict if_faulty, std::optional<double> reference) {
  return {fault ? if_faulty : Verdict::ok, reference, fault.value_or("")};
}

Fault fault_in(const ScenarioRow& row, const StepRules& rules, Solver& solver) {
  const std::optional<ReferenceResult> listed = listed_reference(row);
  if (!listed) {
    return std::nullopt;
  }
  for (const auto& [end, point] : {std::pair("start", row.query.start), {"goal", row.query.goal}}) {
    if (listed->cost && !rules.fits(point)) {
      return fmt::format("the {} {} is blocked", end, to_string(point));
    }
  }
  if (solver.solve(row.query) == Status::found
          ? std::abs(solver.cost() - row.cost) <= listed->tolerance
          : !listed->cost) {
    return std::nullopt;
  }
  return compare_references(*listed, compute_reference(rules, row.query, false));
}

}  // namespace

std::optional<ReferenceResult> listed_reference(const ScenarioRow& row) {
  if (row.cost == 0 && row.query.start != row.query.goal) {
    return std::nullopt;
  }
  if (row.cost == unreachable_cost) {
    return ReferenceResult{};
  }
  return ReferenceResult{.cost = row.cost, .tolerance = listed_cost_tolerance(row.cost)};
}

std::optional<LoadedMap> read_without_legend(const std::filesystem::path& path, const Grid& grid,
                                             ReadOptions options) {
  if (options.legend.empty() || !grid.has_costs()) {
    return std::nullopt;
  }
  options.legend = {};
  try {
    return read_map(path, options);
  } catch (const Error&) {
    return std::nullopt;  // The map needs its legend, so its scenario was made with one.
  }
}

AnswerVerifier::AnswerVerifier(const StepRules& rules, std::span<const ScenarioRow> rows,
                               ReferenceSource source, bool count_steps, OtherMapReadings readings)
    : rules_(rules),
      readings_(readings),
      rows_(rows),
      source_(resolve(source, rules)),
      checks_listing_(source == ReferenceSource::file ||
                      (source == ReferenceSource::automatic && has_default_rules(rules) &&
                       !readings.has_legend_patches)),
      count_steps_(count_steps),
      searched_(rows.size()) {}

std::optional<ReferenceResult> AnswerVerifier::listed(std::size_t row) const {
  return source_ == ReferenceSource::file ? listed_reference(rows_[row]) : std::nullopt;
}

void AnswerVerifier::search_ahead(PatchedGrid& map, std::size_t first_row, bool needs_cells,
                                  std::span<const Anchor> anchors,
                                  const std::function<void()>& on_progress) {
  for (std::size_t end = first_row; first_row < rows_.size(); first_row = end) {
    map.advance_to(rows_[first_row].id);
    while (end < rows_.size() && !map.is_behind(rows_[end].id)) {
      ++end;
    }
    search_rows(first_row, end, needs_cells, anchors, on_progress);
    plane_.reset();
  }
  map.rewind();
}

void AnswerVerifier::search_rows(std::size_t first_row, std::size_t end_row, bool needs_cells,
                                 std::span<const Anchor> anchors,
                                 const std::function<void()>& on_progress) {
  if (!anchors.empty()) {
    build_plane();
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = first_row; row < end_row; ++row) {
    if (needs_search(row) || !anchors.empty()) {
      rows.push_back(row);
    }
  }
  Job().parallel_for(rows.size(), [&](std::size_t item, std::size_t worker) {
    if (needs_cells && needs_search(rows[item])) {
      search(rows[item]);
    }
    for (const Anchor anchor : anchors) {
      search_plane(rows[item], anchor);
    }
    if (worker == 0) {
      on_progress();
    }
  });
}

bool AnswerVerifier::needs_search(std::size_t row) const {
  return source_ != ReferenceSource::none && (count_steps_ || !listed(row));
}

const ReferenceResult& AnswerVerifier::search(std::size_t row) {
  std::optional<ReferenceResult>& expected = searched_[row];
  if (!expected) {
    expected = compute_reference(rules_, rows_[row].query, count_steps_);
  }
  return *expected;
}

void AnswerVerifier::build_plane() {
  if (!plane_) {
    plane_ = std::make_unique<PlaneReference>(rules_);
    searched_in_plane_.resize(rows_.size());
  }
}

const ReferenceResult& AnswerVerifier::search_plane(std::size_t row, Anchor anchor) {
  if (searched_in_plane_.empty()) {
    build_plane();
  }
  std::optional<ReferenceResult>& expected =
      searched_in_plane_[row][static_cast<std::size_t>(anchor)];
  if (!expected) {
    build_plane();
    expected =
        plane_->shortest_through(std::array{rows_[row].query.start, rows_[row].query.goal}, anchor);
  }
  return *expected;
}

Verification AnswerVerifier::verify(std::size_t row, const ReportedResult& reported,
                                    const Fault& path_fault, const Promise& promise) {
  if (source_ == ReferenceSource::none) {
    return conclude(path_fault, Verdict::wrong, std::nullopt);
  }
  if (promise.in_plane) {
    const ReferenceResult& expected = search_plane(row, rules_.rules().anchor);
    return conclude(path_fault ? path_fault : check_promise(reported, promise, expected),
                    Verdict::wrong, expected.cost);
  }
  const std::optional<ReferenceResult> from_file = listed(row);
  if (from_file && promise.quality != Quality::fewest_steps && !path_fault &&
      !check_promise(reported, promise, *from_file)) {
    return {.reference = from_file->cost, .reference_listed = true};
  }
  const ReferenceResult& expected = search(row);
  if (const Fault fault = path_fault ? path_fault : check_promise(reported, promise, expected)) {
    return conclude(fault, Verdict::wrong, expected.cost);
  }
  const std::optional<ReferenceResult> listing =
      checks_listing_ ? listed_reference(rows_[row]) : std::nullopt;
  return listing && compare_references(*listing, expected) && !holds_without_legend(row, *listing)
             ? verify_listing(row, *listing, expected)
             : Verification{.reference = expected.cost};
}

bool AnswerVerifier::holds_without_legend(std::size_t row, const ReferenceResult& listed) const {
  const LoadedMap* const plain = readings_.without_legend;
  if (plain == nullptr || source_ == ReferenceSource::file) {
    return false;
  }
  const Query query = rows_[row].query;
  const Rules rules = rules_.rules();
  return !compare_references(listed, compute_reference({plain->grid, rules}, query, false)) ||
         check_on_water(plain->water, rules, query, listed).value_or(CostMismatch{}).is_on_water;
}

Verification AnswerVerifier::verify_listing(std::size_t row, const ReferenceResult& listed,
                                            const ReferenceResult& searched) const {
  const std::optional<CostMismatch> mismatch =
      readings_.water == nullptr
          ? std::nullopt
          : check_on_water(*readings_.water, rules_.rules(), rows_[row].query, listed);
  if (!mismatch) {
    return conclude(compare_references(listed, searched), Verdict::bad_reference, searched.cost);
  }
  return {.verdict = mismatch->is_on_water ? Verdict::ok : Verdict::bad_reference,
          .reference = searched.cost,
          .reason = mismatch->reason,
          .is_on_water = mismatch->is_on_water};
}

std::vector<RowFault> find_faults(const MapQueries& queries, const Grid& grid, Rules rules,
                                  const Grid& water) {
  const IndexedSolver searcher(AlgorithmChoice("auto", rules).prepare(grid).index);
  std::vector<RowFault> faults;
  PatchedGrid map(grid, queries.script.get());
  for (const ScenarioRow& row : queries.rows) {
    if (const std::span patched = map.advance_to(row.id); !patched.empty()) {
      searcher.index->update(map.grid(), patched);
    }
    if (const Fault fault = fault_in(row, StepRules(map.grid(), rules), *searcher.solver)) {
      const CostMismatch mismatch =
          check_on_water(water, rules, row.query, listed_reference(row).value_or(ReferenceResult{}))
              .value_or(CostMismatch{*fault});
      faults.push_back({row, mismatch.reason, mismatch.is_on_water});
    }
  }
  return faults;
}

std::vector<std::size_t> region_sizes(const Grid& grid, Rules rules) {
  const MoveGraph graph(grid, rules);
  return graph.is_regular() ? Regions(graph).sizes(graph) : StrongComponents(graph).sizes();
}

}  // namespace gridpath
