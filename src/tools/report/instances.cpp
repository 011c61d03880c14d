#include "report/instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "bench/cost_rounding.hpp"
#include "bench/statistics.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "report/units.hpp"

namespace gridpath {
namespace {

double cost_over_bound(const InstanceRecord& instance) {
  return instance.lower_bound > 0
             ? instance.sum_of_costs.value_or(0) / instance.lower_bound.value_or(1)
             : 1;
}

Json row_for(std::span<const InstanceRecord* const> group) {
  std::size_t solved = 0;
  double ratios = 0;
  double makespans = 0;
  std::vector<Nanoseconds> firsts;
  std::vector<Nanoseconds> times;
  for (const InstanceRecord* const instance : group) {
    times.push_back(instance->time_ns);
    if (instance->is_solved) {
      ++solved;
      ratios += cost_over_bound(*instance);
      makespans += instance->makespan.value_or(0);
      firsts.push_back(instance->first_solution_ns.value_or(instance->time_ns));
    }
  }
  const auto mean = [&](double sum) {
    return solved == 0 ? Json() : Json(sum / static_cast<double>(solved));
  };
  return {{"map", group.front()->subject.map},
          {"planner", group.front()->subject.algorithm},
          {"agents", group.front()->agents},
          {"instances", group.size()},
          {"solved", solved},
          {"wrong", std::ranges::count(group, Verdict::wrong, &InstanceRecord::verdict)},
          {"cost_ratio_mean", mean(ratios)},
          {"makespan_mean", mean(makespans)},
          {"first_solution_median_ns", solved == 0 ? Json() : Json(median(std::span(firsts)))},
          {"time_median_ns", median(std::span(times))}};
}

using InstanceKey = std::pair<Subject, std::size_t>;

std::optional<std::pair<Check, std::string>> offence_of(const InstanceRecord& before,
                                                        const InstanceRecord* after,
                                                        const Limits& limits) {
  if (after == nullptr) {
    return {{Check::missing, "it is missing"}};
  }
  if (before.is_solved && !after->is_solved) {
    return {{Check::status, "it is no longer solved"}};
  }
  if (before.lower_bound != after->lower_bound && before.is_solved) {
    return {
        {Check::input, "the lower bound changed, and so did the map, the rules or the scenario"}};
  }
  const double old_cost = before.sum_of_costs.value_or(wall);
  const double new_cost = after->sum_of_costs.value_or(wall);
  const std::string change = fmt::format("the sum of costs went from {} to {}", old_cost, new_cost);
  if (exceeds(new_cost, old_cost * (1 + limits.cost))) {
    return {{Check::cost, change}};
  }
  if (limits.exact && new_cost != old_cost) {
    return {{Check::exact, change}};
  }
  if (limits.exact && before.makespan != after->makespan) {
    return {{Check::exact, "the makespan changed"}};
  }
  return std::nullopt;
}

}  // namespace

Json instance_rows(std::span<const InstanceRecord> instances) {
  std::map<std::tuple<std::string, std::string, std::size_t>, std::vector<const InstanceRecord*>>
      groups;
  for (const InstanceRecord& instance : instances) {
    groups[{instance.subject.map, instance.subject.algorithm, instance.agents}].push_back(
        &instance);
  }
  Json rows = Json::array();
  for (const auto& [key, group] : groups) {
    rows.push_back(row_for(group));
  }
  return rows;
}

Table instance_table(const Json& rows) {
  Table table{.header = {"map", "planner", "agents", "solved", "cost/bound", "makespan",
                         "first solution", "time"},
              .name_columns = 2};
  for (const Json& row : rows) {
    const bool has_solved = row["solved"] > 0;
    table.rows.push_back(
        {row["map"], row["planner"], row["agents"].dump(),
         row["solved"].dump() + '/' + row["instances"].dump(),
         has_solved ? fmt::format("{:.3f}", row["cost_ratio_mean"].get<double>()) : "-",
         has_solved ? fmt::format("{:.1f}", row["makespan_mean"].get<double>()) : "-",
         has_solved ? format_time(row["first_solution_median_ns"]) : "-",
         format_time(row["time_median_ns"])});
  }
  return table;
}

void compare_instances(const Results& before, const Results& after, const Limits& limits,
                       Comparison& comparison) {
  if (!before.instances.empty() && (limits.expanded || limits.time)) {
    throw Error(
        "the results of mapf have no passes and no counts of expanded nodes; leave out --max-time "
        "and --max-expanded");
  }
  std::map<std::pair<std::string, Check>, Finding> findings;
  const auto blame = [&](const InstanceRecord& instance, Check check, const std::string& detail) {
    const auto& [scenario, family, map, planner] = instance.subject;
    Finding& finding = findings[{planner, check}];
    finding.outcome = Outcome::fail;
    if (++finding.offender_count <= offenders_to_name) {
      finding.worst.push_back(
          {{family, scenario, planner},
           instance.agents,
           fmt::format("with that many agents, {}", detail),
           shell_command({"gridpath", "simulate", scenario, "--agents",
                          std::to_string(instance.agents), "--planner", planner})});
    }
  };
  std::map<InstanceKey, const InstanceRecord*> news;
  for (const InstanceRecord& instance : after.instances) {
    news[{instance.subject, instance.agents}] = &instance;
    comparison.seconds[instance.subject.algorithm] += static_cast<double>(instance.time_ns) / 1e9;
    if (instance.verdict == Verdict::wrong) {
      blame(instance, Check::wrong, instance.reason);
    }
  }
  for (const InstanceRecord& instance : before.instances) {
    const auto twin = news.extract({instance.subject, instance.agents});
    comparison.seconds.try_emplace(instance.subject.algorithm);
    findings.try_emplace({instance.subject.algorithm, Check::cost});
    if (const auto offence = offence_of(instance, twin ? twin.mapped() : nullptr, limits)) {
      blame(instance, offence->first, offence->second);
    }
  }
  comparison.queries += before.instances.size();
  comparison.added += news.size();
  for (auto& [key, finding] : findings) {
    std::tie(finding.algorithm, finding.check) = key;
    finding.summary = fmt::format("{} {}", counted(finding.offender_count, "instance"),
                                  failure_of(finding.check));
    comparison.findings.push_back(std::move(finding));
  }
}

}  // namespace gridpath
