#include "report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "bench/records.hpp"
#include "bench/replay.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "report/results.hpp"

namespace gridpath {
namespace {

/// This is one recorded answer, with the scenario, algorithm, run and map that it belongs to.
struct QueryInContext {
  const SeriesKey& key;
  const std::optional<RunRecord>& run;
  const MapResults& map;
  QueryRecord record;

  QueryInContext(const Results& results, const SeriesKey& series_key, const Series& series,
                 const StoredQuery& query)
      : key(series_key),
        run(results.runs[series.run].record),
        map(series.maps[query.map()]),
        record(query.record()) {}

  [[nodiscard]] std::string replay(std::optional<double> fail_above) const {
    const bool is_known = map.prepare != nullptr && !map.prepare->map_path.empty();
    if (is_known && map.prepare->choice.empty() && run) {
      return run->command;  // `solve` cannot run another program, but `validate` can run again.
    }
    return replay_command(is_known ? map.prepare->map_path : map.name, record,
                          is_known ? map.prepare->choice : key.algorithm,
                          run ? run->solve_options : std::vector<std::string>(), fail_above);
  }
};

/// Returns how the map, the rules or the query changed between two answers, if any did.
std::optional<std::string> changed_input(const QueryInContext& before,
                                         const QueryInContext& after) {
  const bool has_hashes = before.map.prepare != nullptr && after.map.prepare != nullptr;
  if (has_hashes ? before.map.prepare->map_hash != after.map.prepare->map_hash
                 : before.map.name != after.map.name) {
    return fmt::format("the map changed: {}", after.map.name);
  }
  if (before.run && after.run &&
      (before.run->rules != after.run->rules || before.run->hashes != after.run->hashes)) {
    return fmt::format("the rules changed to {}", describe_rules(*after.run));
  }
  if (before.record.query != after.record.query) {
    return "the scenario changed: this query has other ends";
  }
  return std::nullopt;
}

/// Returns why the old and new timings on a query's map cannot be compared, or nothing if they can.
std::optional<std::string> why_times_differ(const QueryInContext& before,
                                            const QueryInContext& after) {
  for (const auto& [side, query] : {std::pair("old", &before), std::pair("new", &after)}) {
    if (query->map.passes.empty()) {
      return fmt::format(
          "the {} results have no passes, which --max-time needs; run bench with --repeat 9 and "
          "write JSON Lines or JSON",
          side);
    }
  }
  if (before.map.passes.front().queries != after.map.passes.front().queries) {
    return fmt::format("an old pass has {} queries and a new one {}; run both on the same queries",
                       before.map.passes.front().queries, after.map.passes.front().queries);
  }
  if (before.run && after.run && timing_of(*before.run) != timing_of(*after.run)) {
    return fmt::format("the old results were timed with {} and the new with {}",
                       timing_of(*before.run), timing_of(*after.run));
  }
  return std::nullopt;
}

/// Counts a failed query in `finding`, and lists `make_failure()` there if among the most severe.
void add_failure(Finding& finding, double severity,
                 const std::function<FailedQuery()>& make_failure) {
  constexpr std::size_t most_named = 5;
  finding.outcome = Outcome::fail;
  ++finding.failure_count;
  std::vector<FailedQuery>& worst = finding.worst;
  if (worst.size() < most_named || severity > worst.back().severity) {
    worst.insert(std::ranges::upper_bound(worst, severity, std::greater{}, &FailedQuery::severity),
                 make_failure());
    worst.resize(std::min(worst.size(), most_named));
  }
}

/// This compares one algorithm's new `bench` results with its old ones.
class AlgorithmComparer {
 public:
  AlgorithmComparer(const Results& before, const Results& after, const RegressionLimits& limits,
                    std::string algorithm)
      : before_(&before), after_(&after), limits_(&limits), algorithm_(std::move(algorithm)) {
    const bool is_timed = limits.time && std::ranges::count(before.algorithms, algorithm_) > 0;
    for (const auto& [check, is_wanted] : {std::pair(Check::missing, true),
                                           {Check::input, true},
                                           {Check::wrong, true},
                                           {Check::status, true},
                                           {Check::cost, true},
                                           {Check::expanded, limits.expanded.has_value()},
                                           {Check::exact, limits.exact},
                                           {Check::time, is_timed}}) {
      if (is_wanted) {
        findings_[check] = {.algorithm = algorithm_, .check = check};
      }
    }
  }

  void compare(Comparison& comparison) {
    for (const auto& [key, series] : before_->series) {
      if (key.algorithm == algorithm_) {
        check_old_series(key, series);
        comparison.queries += series.queries.size();
      }
    }
    for (const auto& [key, series] : after_->series) {
      if (key.algorithm == algorithm_) {
        comparison.added += check_new_series(key, series);
      }
    }
    for (auto& [check, finding] : findings_) {
      const std::size_t count = finding.failure_count;
      finding.summary =
          fmt::format("{} {} {}", count, count == 1 ? "query" : "queries", failure_of(check));
      if (check == Check::time) {
        decide_time(limits_->time.value_or(0), finding);
      }
      if (!finding.obstacle.empty() && finding.outcome != Outcome::fail) {
        finding.outcome = Outcome::inconclusive;
        finding.summary = finding.obstacle;
      }
      comparison.findings.push_back(std::move(finding));
    }
    comparison.seconds[algorithm_] = time_taken_;
  }

 private:
  void check_old_series(const SeriesKey& key, const Series& series) {
    const Series* const counterpart = after_->find(key);
    std::set<std::size_t> timed_maps;
    for (const StoredQuery& stored : series.queries) {
      const QueryInContext before(*before_, key, series, stored);
      const StoredQuery* const match =
          counterpart == nullptr ? nullptr : counterpart->find(stored.id());
      if (match == nullptr) {
        add_violation(before, {Check::missing, "it is missing"});
        continue;
      }
      const QueryInContext after(*after_, key, *counterpart, *match);
      if (const std::optional<std::string> change = changed_input(before, after)) {
        add_violation(after, {Check::input, *change});
        continue;
      }
      for (const Violation& violation : violations_between(before.record, after.record, *limits_)) {
        add_violation(after, violation);
      }
      for (const auto& [side, query] : {std::pair("old", &before), std::pair("new", &after)}) {
        if (const std::optional<MissingField> absent = missing_field_in(query->record, *limits_)) {
          note_obstacle(absent->check, *query,
                        fmt::format("the {} results {}", side, absent->detail));
        }
      }
      if (limits_->time && timed_maps.insert(stored.map()).second) {
        add_passes(before, after);
      }
    }
  }

  void add_passes(const QueryInContext& before, const QueryInContext& after) {
    if (const std::optional<std::string> reason = why_times_differ(before, after)) {
      note_obstacle(Check::time, after, *reason);
    } else {
      time_.add(before.map.passes, after.map.passes);
      have_one_processor_ &= !before.run || !after.run || before.run->cpu == after.run->cpu;
    }
  }

  void note_obstacle(Check check, const QueryInContext& query, std::string_view reason) {
    if (std::string& obstacle = findings_.at(check).obstacle; obstacle.empty()) {
      obstacle = fmt::format("cannot check {} on {}/{}: {}", name_of(check), query.key.family,
                             query.key.scenario, reason);
    }
  }

  /// Reports the wrong answers among these new results, and returns how many have no old answer.
  std::size_t check_new_series(const SeriesKey& key, const Series& series) {
    const Series* const counterpart = before_->find(key);
    std::size_t added = 0;
    for (const StoredQuery& stored : series.queries) {
      time_taken_ += static_cast<double>(stored.record().total_ns()) / 1e9;
      added += counterpart == nullptr || counterpart->find(stored.id()) == nullptr ? 1 : 0;
      if (const QueryInContext query(*after_, key, series, stored);
          query.record.verdict == Verdict::wrong) {
        const auto reason = series.reasons.find(stored.id());
        add_violation(query, {Check::wrong, reason == series.reasons.end() ? "the answer is wrong"
                                                                           : reason->second});
      }
    }
    return added;
  }

  void add_violation(const QueryInContext& query, const Violation& violation) {
    add_failure(findings_.at(violation.check), violation.severity, [&] {
      return FailedQuery{query.key, query.record.id, violation.detail,
                         query.replay(violation.most_cost), violation.severity};
    });
  }

  void decide_time(double limit, Finding& finding) const {
    finding.outcome = have_one_processor_ ? time_.decide(limit) : Outcome::inconclusive;
    finding.ratio = time_.ratio();
    finding.summary = finding.ratio ? describe_slowdown(*finding.ratio, limit)
                                    : "no passes over the same queries";
    if (finding.ratio && finding.outcome == Outcome::inconclusive) {
      finding.summary += have_one_processor_ ? "; more passes or gridpath race would tell"
                                             : "; the processors differ, so use gridpath race";
    }
  }

  const Results* before_;
  const Results* after_;
  const RegressionLimits* limits_;
  std::string algorithm_;
  std::map<Check, Finding> findings_;
  TimeGate time_;
  bool have_one_processor_ = true;
  double time_taken_ = 0;
};

/// Checks that each MAPF planner still solves its instances, with no greater sums of costs and no
/// fewer tasks done.
void compare_instances(const Results& before, const Results& after, const RegressionLimits& limits,
                       Comparison& comparison) {
  if (!before.instances.empty() && (limits.expanded || limits.time)) {
    throw Error(
        "the results of mapf have no passes and no counts of expanded nodes; leave out --max-time "
        "and --max-expanded");
  }
  std::map<std::pair<std::string, Check>, Finding> findings;
  const auto add_violation = [&](const InstanceRecord& instance, const Violation& violation) {
    const BenchCase& names = instance.bench_case;
    add_failure(findings[{names.algorithm, violation.check}], 0, [&] {
      std::vector<std::string> words{
          "gridpath",  "simulate",     names.scenario, "--agents", std::to_string(instance.agents),
          "--planner", names.algorithm};
      if (instance.ticks) {
        words.insert(words.end(), {"--lifelong", "--ticks", std::to_string(*instance.ticks)});
      }
      return FailedQuery{{names.family, names.scenario, names.algorithm},
                         instance.agents,
                         "with that many agents, " + violation.detail,
                         shell_command(words)};
    });
  };
  std::map<InstanceRecord::Key, const InstanceRecord*> unmatched;
  for (const InstanceRecord& instance : after.instances) {
    unmatched[instance.key()] = &instance;
    comparison.seconds[instance.bench_case.algorithm] +=
        static_cast<double>(instance.time_ns.value_or(0)) / 1e9;
    if (instance.verdict == Verdict::wrong) {
      add_violation(instance, {Check::wrong, instance.reason});
    }
  }
  for (const InstanceRecord& instance : before.instances) {
    const auto match = unmatched.extract(instance.key());
    comparison.seconds.try_emplace(instance.bench_case.algorithm);
    findings.try_emplace(
        {instance.bench_case.algorithm, instance.ticks ? Check::throughput : Check::cost});
    if (const auto violation =
            violation_between(instance, match ? match.mapped() : nullptr, limits)) {
      add_violation(instance, *violation);
    }
  }
  comparison.queries += before.instances.size();
  comparison.added += unmatched.size();
  for (auto& [key, finding] : findings) {
    std::tie(finding.algorithm, finding.check) = key;
    finding.summary =
        fmt::format("{} {}", counted(finding.failure_count, "instance"), failure_of(finding.check));
    comparison.findings.push_back(std::move(finding));
  }
}

std::vector<std::string> warnings_about(const Results& before, const Results& after) {
  std::vector<StoredRun> runs = before.runs;
  runs.insert(runs.end(), after.runs.begin(), after.runs.end());
  std::vector<std::string> warnings = differences_among(runs);
  for (const auto& [side, results] : {std::pair("old", &before), std::pair("new", &after)}) {
    for (const std::string& gap : gaps_in(*results)) {
      warnings.push_back(fmt::format("{} results: {}", side, gap));
    }
    if (!std::ranges::all_of(results->runs,
                             [](const StoredRun& run) { return run.record.has_value(); })) {
      warnings.push_back(
          fmt::format("{} results: without a run record, as in CSV, the rules cannot be compared, "
                      "and the commands that replay a query lack its options; use JSON Lines",
                      side));
    }
  }
  return warnings;
}

/// Throws an `Error` if a file is cut short, or if two answers to one query differ.
void require_complete(const Results& results) {
  for (const StoredRun& run : results.runs) {
    if (!run.is_whole) {
      throw FileError({run.file},
                      "the results are cut short, as they have no end record; finish the run "
                      "with --resume, or run it again");
    }
  }
  if (results.conflicting > 0) {
    throw FileError({results.runs.front().file},
                    fmt::format("{} came more than once with different results; compare one run "
                                "at a time, or label the runs' algorithms with :name=",
                                counted(results.conflicting, "answer")));
  }
}

/// Throws an `Error` if a check could not be made, so that the comparison cannot pass without it.
void require_all_checks_made(const Results& before, const Comparison& comparison) {
  for (const Finding& finding : comparison.findings) {
    if (!finding.obstacle.empty()) {
      throw Error(fmt::format("{}: {}", finding.algorithm, finding.obstacle));
    }
  }
  const std::vector<std::string> missing = missing_shards(before.runs);
  if (!missing.empty() && comparison.added > 0) {
    throw FileError({before.runs.front().file},
                    fmt::format("{}, so there is nothing to compare {} with", missing.front(),
                                counted(comparison.added, "new answer")));
  }
}

}  // namespace

std::string describe_slowdown(const Estimate& ratio, double limit) {
  return fmt::format("time {:+.1f}% ({:+.1f}% to {:+.1f}%), against a limit of {:g}%",
                     100 * (ratio.value - 1), 100 * (ratio.low - 1), 100 * (ratio.high - 1),
                     100 * limit);
}

Comparison compare_results(const Results& before, const Results& after,
                           const RegressionLimits& limits) {
  require_complete(before);
  require_complete(after);
  std::vector<std::string> algorithms = before.algorithms;
  std::ranges::copy_if(
      after.algorithms, std::back_inserter(algorithms),
      [&](const std::string& name) { return std::ranges::count(before.algorithms, name) == 0; });
  Comparison comparison{.warnings = warnings_about(before, after)};
  for (const std::string& algorithm : algorithms) {
    AlgorithmComparer(before, after, limits, algorithm).compare(comparison);
  }
  compare_instances(before, after, limits, comparison);
  comparison.verdict =
      std::ranges::max_element(comparison.findings, {}, &Finding::outcome)->outcome;
  if (comparison.verdict != Outcome::fail) {
    require_all_checks_made(before, comparison);
  }
  return comparison;
}

}  // namespace gridpath
