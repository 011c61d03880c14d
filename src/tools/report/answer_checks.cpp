#include "report/answer_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "check/checker.hpp"
#include "grid/outcome.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Ranks a status: finding a path is highest, then showing that there is none, then giving up.
int status_rank(Status status) {
  return static_cast<int>(status == Status::found) - static_cast<int>(status == Status::gave_up);
}

std::optional<Violation> rise_past(double limit, Check check, double before, double after) {
  if (!exceeds(after, before * (1 + limit))) {
    return std::nullopt;
  }
  const double rise = before > 0 ? (after / before) - 1 : std::numeric_limits<double>::infinity();
  return Violation{check,
                   fmt::format("{} {:.10g} became {:.10g} ({:+.3g}%)", name_of(check), before,
                               after, 100 * rise),
                   rise, check == Check::cost ? std::optional(before * (1 + limit)) : std::nullopt};
}

std::vector<std::string_view> changed_fields(const QueryRecord& before, const QueryRecord& after) {
  const double cost_change = std::abs(before.cost.value_or(0) - after.cost.value_or(0));
  std::vector<std::string_view> changed;
  for (const auto& [field, is_same] :
       {std::pair("status", before.status == after.status),
        std::pair("cost", cost_change <= cost_rounding * before.cost.value_or(0)),
        std::pair("steps", before.steps == after.steps),
        std::pair("expanded", before.expanded == after.expanded),
        std::pair("generated", before.generated == after.generated),
        std::pair("path", before.path_hash == after.path_hash)}) {
    if (!is_same) {
      changed.emplace_back(field);
    }
  }
  return changed;
}

}  // namespace

std::optional<MissingField> missing_field_in(const QueryRecord& record,
                                             const RegressionLimits& limits) {
  if (record.verdict == Verdict::wrong) {
    return std::nullopt;
  }
  const bool has_path = record.status == Status::found;
  if (has_path && !record.cost) {
    return MissingField{Check::cost, "have a path without a cost"};
  }
  if (limits.expanded && !record.expanded) {
    return MissingField{Check::expanded,
                        "have no counts of expanded nodes, which --max-expanded needs"};
  }
  if (limits.exact && has_path && !record.path_hash) {
    return MissingField{Check::exact, "have no path hashes, which --exact needs"};
  }
  return std::nullopt;
}

std::vector<Violation> violations_between(const QueryRecord& before, const QueryRecord& after,
                                          const RegressionLimits& limits) {
  std::vector<Violation> violations;
  const auto add = [&](std::optional<Violation> violation) {
    if (violation) {
      violations.push_back(std::move(*violation));
    }
  };
  if (status_rank(after.status) < status_rank(before.status)) {
    add(Violation{Check::status,
                  fmt::format("{} became {}", name_of(before.status), name_of(after.status))});
  }
  if (before.cost && after.cost) {
    add(rise_past(limits.cost, Check::cost, *before.cost, *after.cost));
  }
  if (limits.expanded && before.expanded && after.expanded) {
    add(rise_past(*limits.expanded, Check::expanded, static_cast<double>(*before.expanded),
                  static_cast<double>(*after.expanded)));
  }
  if (const auto changed = changed_fields(before, after); limits.exact && !changed.empty()) {
    add(Violation{Check::exact, fmt::format("changed: {}", fmt::join(changed, ", ")),
                  static_cast<double>(changed.size())});
  }
  return violations;
}

std::string_view failure_of(Check check) {
  constexpr auto failures = std::to_array<std::string_view>(
      {"missing from the new results", "on a changed map, rules or scenario, so not compared",
       "wrong", "with a worse status", "dearer", "with more nodes expanded",
       "with another path or other counts", "slower", "with fewer tasks done"});
  return failures[static_cast<std::size_t>(check)];
}

std::optional<Violation> violation_between(const InstanceRecord& before,
                                           const InstanceRecord* after,
                                           const RegressionLimits& limits) {
  if (after == nullptr) {
    return Violation{Check::missing, "it is missing"};
  }
  if (before.is_solved && !after->is_solved) {
    return Violation{Check::status, "it is no longer solved"};
  }
  if (before.tasks_done && after->tasks_done && before.tasks_done != after->tasks_done) {
    const std::string change =
        fmt::format("the tasks done went from {} to {}", *before.tasks_done, *after->tasks_done);
    if (static_cast<double>(*after->tasks_done) <
        static_cast<double>(*before.tasks_done) * (1 - limits.cost)) {
      return Violation{Check::throughput, change};
    }
    return limits.exact ? std::optional(Violation{Check::exact, change}) : std::nullopt;
  }
  if (before.lower_bound != after->lower_bound && before.is_solved) {
    return Violation{Check::input,
                     "the lower bound changed, and so did the map, the rules or the scenario"};
  }
  const double old_cost = before.sum_of_costs.value_or(wall);
  const double new_cost = after->sum_of_costs.value_or(wall);
  const std::string change = fmt::format("the sum of costs went from {} to {}", old_cost, new_cost);
  if (exceeds(new_cost, old_cost * (1 + limits.cost))) {
    return Violation{Check::cost, change};
  }
  if (limits.exact && new_cost != old_cost) {
    return Violation{Check::exact, change};
  }
  if (limits.exact && before.makespan != after->makespan) {
    return Violation{Check::exact, "the makespan changed"};
  }
  return std::nullopt;
}

}  // namespace gridpath
