#include "bench/judge.hpp"

#include <fmt/format.h>

#include <cmath>

#include "check/checker.hpp"
#include "formats/map_file.hpp"
#include "formats/movingai_map.hpp"

namespace gridpath {
namespace {

/// A scenario does not record its rules, so its costs are taken to be for the default ones.
bool has_default_rules(const StepRules& rules) {
  return rules.rules() == Rules{.anchor = rules.rules().anchor};
}

/// Listed costs are too coarsely rounded to judge an answer on terrain, whose steps may cost
/// little.
ReferenceSource resolve(ReferenceSource source, const StepRules& rules) {
  if (source != ReferenceSource::automatic) {
    return source;
  }
  return has_default_rules(rules) && !rules.grid().has_costs() ? ReferenceSource::file
                                                               : ReferenceSource::compute;
}

Judgement conclude(const Fault& fault, Verdict if_faulty, std::optional<double> reference) {
  return {fault ? if_faulty : Verdict::ok, reference, fault.value_or("")};
}

}  // namespace

std::optional<Truth> listed_truth(const ScenarioRow& row) {
  if (row.cost == 0 && row.query.start != row.query.goal) {
    return std::nullopt;
  }
  if (row.cost == unreachable_cost) {
    return Truth{};
  }
  return Truth{.cost = row.cost, .tolerance = listed_cost_tolerance(row.cost)};
}

Fault compare_references(const Truth& listed, const Truth& searched) {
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

std::optional<Dispute> settle_on_water(const Grid& water, Rules rules, Query query,
                                       const Truth& listed) {
  if (!water.is_free(query.start) || !water.is_free(query.goal)) {
    return std::nullopt;
  }
  if (const Fault fault = compare_references(listed, compute_truth({water, rules}, query, false))) {
    return Dispute{"over water, " + *fault};
  }
  return Dispute{fmt::format("the listed cost is right for a path over water (W), which was read "
                             "as a wall; solve it with --legend '{}'",
                             water_legend),
                 true};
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

Judge::Judge(const StepRules& rules, std::span<const ScenarioRow> rows, ReferenceSource source,
             bool count_steps, OtherReadings readings)
    : rules_(rules),
      readings_(readings),
      rows_(rows),
      source_(resolve(source, rules)),
      checks_listing_(source == ReferenceSource::file ||
                      (source == ReferenceSource::automatic && has_default_rules(rules))),
      count_steps_(count_steps),
      searched_(rows.size()) {}

std::optional<Truth> Judge::listed(std::size_t row) const {
  return source_ == ReferenceSource::file ? listed_truth(rows_[row]) : std::nullopt;
}

bool Judge::needs_search(std::size_t row) const {
  return source_ != ReferenceSource::none && (count_steps_ || !listed(row));
}

const Truth& Judge::search(std::size_t row) {
  std::optional<Truth>& truth = searched_[row];
  if (!truth) {
    truth = compute_truth(rules_, rows_[row].query, count_steps_);
  }
  return *truth;
}

void Judge::survey_plane() {
  if (!plane_) {
    plane_ = std::make_unique<PlaneReference>(rules_);
    searched_in_plane_.resize(rows_.size());
  }
}

const Truth& Judge::search_plane(std::size_t row, Anchor anchor) {
  if (searched_in_plane_.empty()) {
    survey_plane();
  }
  std::optional<Truth>& truth = searched_in_plane_[row][static_cast<std::size_t>(anchor)];
  if (!truth) {
    survey_plane();
    truth = plane_->truth(std::array{rows_[row].query.start, rows_[row].query.goal}, anchor);
  }
  return *truth;
}

Judgement Judge::judge(std::size_t row, const Claim& claim, const Fault& path_fault,
                       const Promise& promise) {
  if (source_ == ReferenceSource::none) {
    return conclude(path_fault, Verdict::wrong, std::nullopt);
  }
  if (promise.in_plane) {
    const Truth& truth = search_plane(row, rules_.rules().anchor);
    return conclude(path_fault ? path_fault : check_promise(claim, promise, truth), Verdict::wrong,
                    truth.cost);
  }
  const std::optional<Truth> from_file = listed(row);
  if (from_file && promise.quality != Quality::fewest_steps && !path_fault &&
      !check_promise(claim, promise, *from_file)) {
    return {.reference = from_file->cost, .reference_listed = true};
  }
  const Truth& truth = search(row);
  if (const Fault fault = path_fault ? path_fault : check_promise(claim, promise, truth)) {
    return conclude(fault, Verdict::wrong, truth.cost);
  }
  const std::optional<Truth> listing = checks_listing_ ? listed_truth(rows_[row]) : std::nullopt;
  return listing && compare_references(*listing, truth) && !holds_without_legend(row, *listing)
             ? judge_listing(row, *listing, truth)
             : Judgement{.reference = truth.cost};
}

bool Judge::holds_without_legend(std::size_t row, const Truth& listed) const {
  const LoadedMap* const plain = readings_.without_legend;
  if (plain == nullptr || source_ == ReferenceSource::file) {
    return false;
  }
  const Query query = rows_[row].query;
  const Rules rules = rules_.rules();
  return !compare_references(listed, compute_truth({plain->grid, rules}, query, false)) ||
         settle_on_water(plain->water, rules, query, listed).value_or(Dispute{}).is_on_water;
}

Judgement Judge::judge_listing(std::size_t row, const Truth& listed, const Truth& searched) const {
  const std::optional<Dispute> dispute =
      readings_.water == nullptr
          ? std::nullopt
          : settle_on_water(*readings_.water, rules_.rules(), rows_[row].query, listed);
  if (!dispute) {
    return conclude(compare_references(listed, searched), Verdict::bad_reference, searched.cost);
  }
  return {.verdict = dispute->is_on_water ? Verdict::ok : Verdict::bad_reference,
          .reference = searched.cost,
          .reason = dispute->reason,
          .is_on_water = dispute->is_on_water};
}

}  // namespace gridpath
