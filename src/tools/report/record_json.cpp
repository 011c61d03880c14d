#include "report/record_json.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>

#include "bench/statistics.hpp"
#include "report/escape.hpp"
#include "report/query_line.hpp"

namespace gridpath {
namespace {

Json about(std::string_view type, const BenchCase& bench_case) {
  return {{"type", type},
          {"scenario", bench_case.scenario},
          {"family", bench_case.family},
          {"map", bench_case.map}};
}

Json encode(const RunRecord& run) {
  return {{"type", "run"},
          {"schema", schema_version},
          {"version", run.version},
          {"compiler", run.compiler},
          {"cpu", run.cpu},
          {"vector_level", run.vector_level},
          {"command", run.command},
          {"rules", to_json(run.rules, run.hashes)},
          {"path", name_of(run.path)},
          {"repeat", run.repeat},
          {"threads", run.threads},
          {"algorithms", run.algorithms},
          {"solve_options", run.solve_options},
          {"reference", run.reference},
          {"shard", run.shard.number},
          {"shards", run.shard.count},
          {"plan_hash", hash_json(run.plan_hash)}};
}

Json encode(const PrepareRecord& prepare) {
  Json json = about("prepare", prepare.bench_case);
  json["algorithm"] = prepare.bench_case.algorithm;
  json["resolved"] = prepare.resolved;
  json["prepare_ns"] = or_null(prepare.prepare_ns);
  json["index_bytes"] = or_null(prepare.index_bytes);
  json["cached"] = prepare.cached;
  json["map_hash"] = hash_json(prepare.map_hash);
  json["map_path"] = prepare.map_path;
  json["choice"] = prepare.choice;
  return json;
}

Json encode(const QueryRecord& query) {
  std::string text;
  QueryLine().append_json(query, true, text);
  return Json::parse(text);
}

Json encode(const PassRecord& pass) {
  Json json = about("pass", pass.bench_case);
  json["algorithm"] = pass.bench_case.algorithm;
  json["pass"] = pass.pass;
  json["queries"] = pass.queries;
  json["time_ns"] = pass.time_ns;
  json["lost_ns"] = pass.lost_ns;
  return json;
}

Json encode(const SkippedRecord& skipped) {
  Json json = about("skipped", skipped.bench_case);
  json["algorithm"] = skipped.bench_case.algorithm;
  json["reason"] = skipped.reason;
  return json;
}

Json encode(const InstanceRecord& instance) {
  Json json = about("instance", instance.bench_case);
  json.update({{"planner", instance.bench_case.algorithm},
               {"agents", instance.agents},
               {"solved", instance.is_solved},
               {"sum_of_costs", or_null(instance.sum_of_costs)},
               {"lower_bound", or_null(instance.lower_bound)},
               {"makespan", or_null(instance.makespan)},
               {"first_solution_ns", or_null(instance.first_solution_ns)},
               {"time_ns", or_null(instance.time_ns)},
               {"verdict", name_of(instance.verdict)},
               {"reason", instance.reason.empty() ? Json() : Json(instance.reason)},
               {"ticks", or_null(instance.ticks)},
               {"tasks_done", or_null(instance.tasks_done)},
               {"throughput", or_null(instance.throughput())},
               {"mean_tick_ns", or_null(instance.mean_tick_ns)},
               {"worst_tick_ns", or_null(instance.worst_tick_ns)}});
  return json;
}

Json encode(const EndRecord& end) {
  return {{"type", "end"},
          {"queries", end.queries},
          {"ok", end.ok},
          {"wrong", end.wrong},
          {"bad_reference", end.bad_reference},
          {"skipped", end.skipped}};
}

std::optional<double> cost_over_bound(const InstanceRecord& instance) {
  if (!instance.sum_of_costs) {
    return std::nullopt;
  }
  return instance.lower_bound > 0 ? *instance.sum_of_costs / instance.lower_bound.value_or(1) : 1;
}

Json row_for(std::span<const InstanceRecord* const> group) {
  // This applies `summarise` to the figures of the instances that have one, if there are any.
  const auto summary = [group](auto figure_of, auto summarise) {
    std::vector<typename std::decay_t<
        std::invoke_result_t<decltype(figure_of), const InstanceRecord&>>::value_type>
        figures;
    for (const InstanceRecord* const instance : group) {
      if (const auto figure = std::invoke(figure_of, *instance)) {
        figures.push_back(*figure);
      }
    }
    return figures.empty() ? Json() : Json(summarise(std::span(figures)));
  };
  const auto mean = [](auto figures) {
    return std::accumulate(figures.begin(), figures.end(), 0.0) /
           static_cast<double>(figures.size());
  };
  const auto middle = [](auto figures) { return median(figures); };
  return {{"map", group.front()->bench_case.map},
          {"planner", group.front()->bench_case.algorithm},
          {"agents", group.front()->agents},
          {"instances", group.size()},
          {"solved", std::ranges::count(group, true, &InstanceRecord::is_solved)},
          {"wrong", std::ranges::count(group, Verdict::wrong, &InstanceRecord::verdict)},
          {"cost_ratio_mean", summary(cost_over_bound, mean)},
          {"makespan_mean", summary(&InstanceRecord::makespan, mean)},
          {"first_solution_median_ns", summary(&InstanceRecord::first_solution_ns, middle)},
          {"time_median_ns", summary(&InstanceRecord::time_ns, middle)},
          {"ticks", or_null(group.front()->ticks)},
          {"throughput_mean", summary(&InstanceRecord::throughput, mean)},
          {"mean_tick_median_ns", summary(&InstanceRecord::mean_tick_ns, middle)},
          {"worst_tick_ns", summary(&InstanceRecord::worst_tick_ns, std::ranges::max)}};
}

}  // namespace

Json to_json(const Record& record) {
  return std::visit([](const auto& fields) { return encode(fields); }, record);
}

Json to_json(const SummaryRow& row) {
  return {{"algorithm", row.algorithm},
          {"queries", row.queries},
          {"solved", row.solved},
          {"wrong", row.wrong},
          {"bad_reference", row.bad_reference},
          {"cost_ratio_mean", or_null(row.cost_ratio_mean)},
          {"cost_ratio_worst", or_null(row.cost_ratio_worst)},
          {"expanded_mean", or_null(row.expanded_mean)},
          {"time_mean_ns", or_null(row.time_mean_ns)},
          {"time_median_ns", or_null(row.time_median_ns)},
          {"time_p99_ns", or_null(row.time_p99_ns)},
          {"prepare_ns", or_null(row.prepare_ns)},
          {"index_bytes", or_null(row.index_bytes)},
          {"update_ns", or_null(row.update_ns)},
          {"total_ns", row.queries == 0 || row.time_mean_ns ? Json(row.total_ns) : Json()},
          {"found", row.found},
          {"any_angle_ratio_mean", or_null(row.any_angle_ratio_mean)}};
}

std::string csv_header(const Json& object) {
  std::string line;
  for (const auto& entry : object.items()) {
    line += entry.key() + ',';
  }
  line.back() = '\n';
  return line;
}

std::string csv_row(const Json& object) {
  std::string line;
  for (const Json& value : object) {
    if (!value.is_null()) {
      line += value.is_string() ? csv_text(value.get_ref<const std::string&>()) : value.dump();
    }
    line += ',';
  }
  line.back() = '\n';
  return line;
}

Json instance_rows(std::span<const InstanceRecord> instances) {
  std::map<std::tuple<std::optional<int>, std::string, std::string, std::size_t>,
           std::vector<const InstanceRecord*>>
      groups;
  for (const InstanceRecord& instance : instances) {
    groups[{instance.ticks, instance.bench_case.map, instance.bench_case.algorithm,
            instance.agents}]
        .push_back(&instance);
  }
  Json rows = Json::array();
  for (const auto& [key, group] : groups) {
    rows.push_back(row_for(group));
  }
  return rows;
}

}  // namespace gridpath
