#include "report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "bench/records.hpp"
#include "bench/replay.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "report/caveats.hpp"
#include "report/instances.hpp"
#include "report/query_checks.hpp"

namespace gridpath {
namespace {

/// A query with all that is known about it.
struct Located {
  const SeriesKey& key;
  const std::optional<RunRecord>& run;
  const MapResults& map;
  QueryRecord record;

  Located(const Results& results, const SeriesKey& series_key, const Series& series,
          const StoredQuery& query)
      : key(series_key),
        run(results.runs[series.run].record),
        map(series.maps[query.map()]),
        record(query.record()) {}

  [[nodiscard]] std::string replay(std::optional<double> fail_above) const {
    const bool is_known = map.prepare != nullptr && !map.prepare->map_path.empty();
    if (is_known && map.prepare->choice.empty() && run) {
      return run
          ->command;  // `solve` cannot run another program, but its paths can be judged again.
    }
    return replay_command(is_known ? map.prepare->map_path : map.name, record,
                          is_known ? map.prepare->choice : key.algorithm,
                          run ? run->solve_options : std::vector<std::string>(), fail_above);
  }
};

/// Why two answers cannot be compared, if they cannot.
std::optional<std::string> changed_input(const Located& before, const Located& after) {
  const bool has_hashes = before.map.prepare != nullptr && after.map.prepare != nullptr;
  if (has_hashes ? before.map.prepare->map_hash != after.map.prepare->map_hash
                 : before.map.name != after.map.name) {
    return fmt::format("the map changed: {}", after.map.name);
  }
  if (before.run && after.run && before.run->rules != after.run->rules) {
    return fmt::format("the rules changed to {}", describe_rules(after.run->rules));
  }
  if (before.record.query != after.record.query) {
    return "the scenario changed: this query has other ends";
  }
  return std::nullopt;
}

/// Why the passes over a query's map cannot be compared, if they cannot.
std::optional<std::string> why_times_differ(const Located& before, const Located& after) {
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

/// Runs every check for one algorithm.
class Auditor {
 public:
  Auditor(const Results& before, const Results& after, const Limits& limits, std::string algorithm)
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

  void audit(Comparison& comparison) {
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
      const std::size_t count = finding.offender_count;
      finding.summary =
          fmt::format("{} {} {}", count, count == 1 ? "query" : "queries", failure_of(check));
      if (check == Check::time) {
        judge_time(limits_->time.value_or(0), finding);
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
    const Series* const twin = after_->find(key);
    std::set<std::size_t> timed_maps;
    for (const StoredQuery& stored : series.queries) {
      const Located before(*before_, key, series, stored);
      const StoredQuery* const match = twin == nullptr ? nullptr : twin->find(stored.id());
      if (match == nullptr) {
        blame(before, {Check::missing, "it is missing"});
        continue;
      }
      const Located after(*after_, key, *twin, *match);
      if (const std::optional<std::string> change = changed_input(before, after)) {
        blame(after, {Check::input, *change});
        continue;
      }
      for (const Offence& offence : offences_between(before.record, after.record, *limits_)) {
        blame(after, offence);
      }
      for (const auto& [side, query] : {std::pair("old", &before), std::pair("new", &after)}) {
        if (const std::optional<Lack> lack = lack_in(query->record, *limits_)) {
          note_obstacle(lack->check, *query, fmt::format("the {} results {}", side, lack->detail));
        }
      }
      if (limits_->time && timed_maps.insert(stored.map()).second) {
        add_passes(before, after);
      }
    }
  }

  void add_passes(const Located& before, const Located& after) {
    if (const std::optional<std::string> reason = why_times_differ(before, after)) {
      note_obstacle(Check::time, after, *reason);
    } else {
      time_.add(before.map.passes, after.map.passes);
    }
  }

  void note_obstacle(Check check, const Located& query, std::string_view reason) {
    if (std::string& obstacle = findings_.at(check).obstacle; obstacle.empty()) {
      obstacle = fmt::format("cannot check {} on {}/{}: {}", name_of(check), query.key.family,
                             query.key.scenario, reason);
    }
  }

  /// Returns the number of its queries that the old results lack.
  std::size_t check_new_series(const SeriesKey& key, const Series& series) {
    const Series* const twin = before_->find(key);
    std::size_t added = 0;
    for (const StoredQuery& stored : series.queries) {
      time_taken_ += static_cast<double>(stored.record().total_ns()) / 1e9;
      added += twin == nullptr || twin->find(stored.id()) == nullptr ? 1 : 0;
      if (const Located query(*after_, key, series, stored);
          query.record.verdict == Verdict::wrong) {
        const auto reason = series.reasons.find(stored.id());
        blame(query, {Check::wrong,
                      reason == series.reasons.end() ? "the answer is wrong" : reason->second});
      }
    }
    return added;
  }

  void blame(const Located& query, const Offence& offence) {
    Finding& finding = findings_.at(offence.check);
    finding.outcome = Outcome::fail;
    ++finding.offender_count;
    std::vector<Offender>& worst = finding.worst;
    if (worst.size() < offenders_to_name || offence.severity > worst.back().severity) {
      worst.insert(
          std::ranges::upper_bound(worst, offence.severity, std::greater{}, &Offender::severity),
          {query.key, query.record.id, offence.detail, query.replay(offence.most_cost),
           offence.severity});
      worst.resize(std::min(worst.size(), offenders_to_name));
    }
  }

  void judge_time(double limit, Finding& finding) const {
    finding.outcome = time_.judge(limit);
    finding.summary = "no passes over the same queries";
    finding.ratio = time_.ratio();
    if (const std::optional<Estimate>& ratio = finding.ratio) {
      finding.summary =
          fmt::format("time {:+.1f}% ({:+.1f}% to {:+.1f}%), against a limit of {:g}%{}",
                      100 * (ratio->value - 1), 100 * (ratio->low - 1), 100 * (ratio->high - 1),
                      100 * limit, finding.outcome == Outcome::inconclusive ? advice() : "");
    }
  }

  [[nodiscard]] std::string_view advice() const {
    return time_.was_disturbed() ? "; other work took the cores, so measure again when it is quiet"
                                 : "; more passes or a quieter machine would tell";
  }

  const Results* before_;
  const Results* after_;
  const Limits* limits_;
  std::string algorithm_;
  std::map<Check, Finding> findings_;
  TimeGate time_;
  double time_taken_ = 0;
};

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

/// Refuses results in which some answers of the run cannot be seen.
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

/// Refuses a comparison that would otherwise end without a failure, though a check was not made.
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

std::string_view failure_of(Check check) {
  constexpr auto failures = std::to_array<std::string_view>(
      {"missing from the new results", "on a changed map, rules or scenario, so not compared",
       "wrong", "with a worse status", "dearer", "with more nodes expanded",
       "with another path or other counts", "slower"});
  return failures[static_cast<std::size_t>(check)];
}

Comparison compare_results(const Results& before, const Results& after, const Limits& limits) {
  require_complete(before);
  require_complete(after);
  std::vector<std::string> algorithms = before.algorithms;
  std::ranges::copy_if(
      after.algorithms, std::back_inserter(algorithms),
      [&](const std::string& name) { return std::ranges::count(before.algorithms, name) == 0; });
  Comparison comparison{.warnings = warnings_about(before, after)};
  for (const std::string& algorithm : algorithms) {
    Auditor(before, after, limits, algorithm).audit(comparison);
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
