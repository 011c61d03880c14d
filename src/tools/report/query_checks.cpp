#include "report/query_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "bench/cost_rounding.hpp"
#include "grid/outcome.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Higher is better. Giving up says less than a proof that there is no path.
int worth_of(Status status) {
  return static_cast<int>(status == Status::found) - static_cast<int>(status == Status::gave_up);
}

std::optional<Offence> rise_past(double limit, Check check, double before, double after) {
  if (!exceeds(after, before * (1 + limit))) {
    return std::nullopt;
  }
  const double rise = before > 0 ? (after / before) - 1 : std::numeric_limits<double>::infinity();
  return Offence{check,
                 fmt::format("{} {:.10g} became {:.10g} ({:+.3g}%)", name_of(check), before, after,
                             100 * rise),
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

std::optional<Lack> lack_in(const QueryRecord& record, const Limits& limits) {
  if (record.verdict == Verdict::wrong) {
    return std::nullopt;
  }
  const bool has_path = record.status == Status::found;
  if (has_path && !record.cost) {
    return Lack{Check::cost, "have a path without a cost"};
  }
  if (limits.expanded && !record.expanded) {
    return Lack{Check::expanded, "have no counts of expanded nodes, which --max-expanded needs"};
  }
  if (limits.exact && has_path && !record.path_hash) {
    return Lack{Check::exact, "have no path hashes, which --exact needs"};
  }
  return std::nullopt;
}

std::vector<Offence> offences_between(const QueryRecord& before, const QueryRecord& after,
                                      const Limits& limits) {
  std::vector<Offence> offences;
  const auto add = [&](std::optional<Offence> offence) {
    if (offence) {
      offences.push_back(std::move(*offence));
    }
  };
  if (worth_of(after.status) < worth_of(before.status)) {
    add(Offence{Check::status,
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
    add(Offence{Check::exact, fmt::format("changed: {}", fmt::join(changed, ", ")),
                static_cast<double>(changed.size())});
  }
  return offences;
}

}  // namespace gridpath
