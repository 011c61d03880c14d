#include "gridpath/bench/judge.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridpath/check/checker.hpp"

namespace gridpath {
namespace {

/// Published costs are for the default rules on a plain map.
ReferenceSource resolve(ReferenceSource source, const StepRules& rules) {
  if (source != ReferenceSource::automatic) {
    return source;
  }
  const bool costs_apply = rules.rules() == Rules{} && !rules.grid().has_costs();
  return costs_apply ? ReferenceSource::file : ReferenceSource::compute;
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

Judge::Judge(StepRules rules, std::span<const ScenarioRow> rows, ReferenceSource source,
             bool count_steps)
    : rules_(rules),
      rows_(rows),
      source_(resolve(source, rules)),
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

Judgement Judge::judge(std::size_t row, const Claim& claim, const Fault& path_fault,
                       const Promise& promise) {
  if (source_ == ReferenceSource::none) {
    return conclude(path_fault, Verdict::wrong, std::nullopt);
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
  return conclude(from_file ? compare_references(*from_file, truth) : Fault(),
                  Verdict::bad_reference, truth.cost);
}

}  // namespace gridpath
