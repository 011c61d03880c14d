#include "report/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <variant>

#include "bench/records.hpp"
#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "formats/common/rule_text.hpp"
#include "formats/json/json_reader.hpp"
#include "report/record_reader.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

auto outcome_of(const QueryRecord& query) {
  return std::tuple(query.query, query.status, query.verdict, query.cost, query.expanded,
                    query.generated, query.path_hash);
}

auto outcome_of(const InstanceRecord& instance) {
  return std::tuple(instance.is_solved, instance.verdict, instance.sum_of_costs, instance.makespan,
                    instance.tasks_done);
}

/// Returns the run's option --seed, which only runs of agents record, or else "".
std::string seed_of(const RunRecord& run) {
  const auto seed = std::ranges::find_if(
      run.solve_options, [](const std::string& word) { return word.starts_with("--seed="); });
  return seed != run.solve_options.end() ? *seed : "";
}

/// Returns the option that decided a lifelong run's random tasks, or "" for any other run.
std::string task_seed_of(const RunRecord& run) {
  return std::ranges::count(run.solve_options, "--lifelong") > 0 ? seed_of(run) : "";
}

/// Returns `timing_of` a run of queries, or "" for a run of agents, which records no such options.
std::string query_timing_of(const RunRecord& run) {
  return seed_of(run).empty() ? timing_of(run) : "";
}

class Loader {
 public:
  explicit Loader(Results& results) : results_(&results) {}

  void load(const std::filesystem::path& file) {
    InputFile input(file);
    results_->runs.push_back({.file = input.name()});
    ResultForm form{};
    EndRecord seen;
    promised_ = 0;
    try {
      read_records(input, form, [&](const Record& record) {
        seen.count(record);
        std::visit([this](const auto& fields) { add(fields); }, record);
      });
      results_->runs.back().is_whole |= form == ResultForm::csv;
    } catch (const TruncatedJson&) {
      results_->runs.back().is_whole = false;
    }
    results_->runs.back().missing = promised_ - std::min(promised_, seen.queries);
  }

  void finish() {
    for (auto& [key, series] : results_->series) {
      keep_last_of_each(series.queries);
      for (MapResults& map : series.maps) {
        map.prepare = prepare_for(series.run, {key.scenario, key.family, map.name, key.algorithm});
      }
    }
  }

 private:
  void add(const RunRecord& run) {
    if (results_->runs.back().record) {
      results_->runs.push_back({.file = results_->runs.back().file});
    }
    results_->runs.back().record = run;
  }

  void add(const PrepareRecord& prepare) {
    const PrepareRecord* const kept = &results_->prepares.emplace_back(prepare);
    const auto& [scenario, family, map, algorithm] = prepare.bench_case;
    for (const BenchCase& key : {prepare.bench_case, BenchCase{"", family, map, algorithm},
                                 BenchCase{"", "", map, algorithm}}) {
      prepares_[{results_->runs.size() - 1, key}] = kept;
    }
  }

  void add(const QueryRecord& query) {
    select_series(query.bench_case);
    series_->queries.emplace_back(query, map_);
    if (!query.reason.empty()) {
      series_->reasons[query.id] = query.reason;
    }
  }

  void add(const PassRecord& pass) {
    select_series(pass.bench_case);
    std::vector<PassRecord>& passes = series_->maps[map_].passes;
    if (pass.pass == 0) {
      passes.clear();
    }
    passes.push_back(pass);
  }

  void add(const InstanceRecord& instance) {
    const auto [entry, is_new] = instances_.try_emplace(instance.key(), results_->instances.size());
    if (is_new) {
      results_->instances.push_back(instance);
      return;
    }
    InstanceRecord& kept = results_->instances[entry->second];
    ++results_->repeated;
    results_->conflicting += outcome_of(kept) == outcome_of(instance) ? 0 : 1;
    kept = instance;
  }

  void add(const SkippedRecord&) {}
  void add(const EndRecord& end) {
    results_->runs.back().is_whole = true;
    promised_ += end.queries;
  }

  void select_series(const BenchCase& bench_case) {
    if (series_ == nullptr || bench_case != subject_) {
      subject_ = bench_case;
      series_ = &results_->series[{bench_case.family, bench_case.scenario, bench_case.algorithm}];
      map_ = std::ranges::find(series_->maps, bench_case.map, &MapResults::name) -
             series_->maps.begin();
      if (map_ == series_->maps.size()) {
        series_->maps.push_back({.name = bench_case.map});
      }
      if (std::ranges::count(results_->algorithms, bench_case.algorithm) == 0) {
        results_->algorithms.push_back(bench_case.algorithm);
      }
    }
    series_->run = results_->runs.size() - 1;
  }

  void keep_last_of_each(std::deque<StoredQuery>& queries) {
    if (!std::ranges::is_sorted(queries, {}, &StoredQuery::id)) {
      std::ranges::stable_sort(queries, {}, &StoredQuery::id);
    }
    const auto same_id = [](const StoredQuery& a, const StoredQuery& b) {
      return a.id() == b.id();
    };
    for (std::size_t next = 1; next < queries.size(); ++next) {
      if (same_id(queries[next - 1], queries[next]) &&
          outcome_of(queries[next - 1].record()) != outcome_of(queries[next].record())) {
        ++results_->conflicting;
      }
    }
    const auto first_kept = std::unique(queries.rbegin(), queries.rend(), same_id).base();
    results_->repeated += first_kept - queries.begin();
    queries.erase(queries.begin(), first_kept);
  }

  /// Returns the record of the preprocessing that `bench_case` used in run number `run`, or null.
  /// Scenarios on one map share the first one's record, so it may name another scenario or family.
  [[nodiscard]] const PrepareRecord* prepare_for(std::size_t run, BenchCase bench_case) const {
    for (std::string* const next_to_drop :
         {&bench_case.scenario, &bench_case.family, &bench_case.map}) {
      if (const auto entry = prepares_.find({run, bench_case}); entry != prepares_.end()) {
        return entry->second;
      }
      next_to_drop->clear();
    }
    return nullptr;
  }

  Results* results_;
  std::map<std::pair<std::size_t, BenchCase>, const PrepareRecord*> prepares_;
  std::map<InstanceRecord::Key, std::size_t> instances_;
  /// This sums the numbers of answers that the end records of the current file give.
  std::size_t promised_ = 0;
  BenchCase subject_;
  Series* series_ = nullptr;
  std::size_t map_ = 0;
};

}  // namespace

StoredQuery::StoredQuery(const QueryRecord& record, std::size_t map_number)
    : cost_(record.cost.value_or(0)),
      reference_(record.reference.value_or(0)),
      any_angle_reference_(record.any_angle_reference.value_or(0)),
      steps_(record.steps.value_or(0)),
      expanded_(record.expanded.value_or(0)),
      generated_(record.generated.value_or(0)),
      path_hash_(record.path_hash.value_or(0)),
      time_(record.time_ns.value_or(-1)),
      update_(record.update_ns.value_or(0)),
      id_(record.id),
      map_(map_number),
      bucket_(record.bucket),
      start_(pack(record.query.start)),
      goal_(pack(record.query.goal)),
      status_(record.status),
      verdict_(record.verdict),
      reference_listed_(record.reference_listed) {
  const std::array present{record.cost.has_value(),      record.reference.has_value(),
                           record.steps.has_value(),     record.expanded.has_value(),
                           record.generated.has_value(), record.path_hash.has_value(),
                           record.update_ns.has_value(), record.any_angle_reference.has_value()};
  for (std::size_t figure = 0; figure < present.size(); ++figure) {
    present_ |= static_cast<unsigned>(present[figure]) << figure;
  }
}

QueryRecord StoredQuery::record() const {
  const auto figure = [this](unsigned number, auto value) {
    return has(number) ? std::optional(value) : std::nullopt;
  };
  return {.id = id_,
          .bucket = bucket_,
          .query = {start_, goal_},
          .status = status_,
          .cost = figure(0, cost_),
          .reference = figure(1, reference_),
          .verdict = verdict_,
          .steps = figure(2, steps_),
          .expanded = figure(3, expanded_),
          .generated = figure(4, generated_),
          .time_ns = time_ < 0 ? std::nullopt : std::optional(time_),
          .path_hash = figure(5, path_hash_),
          .reference_listed = reference_listed_,
          .update_ns = figure(6, update_),
          .any_angle_reference = figure(7, any_angle_reference_)};
}

const StoredQuery* Series::find(std::size_t id) const {
  // Most runs take every query, so that an id is also an index.
  if (id < queries.size() && queries[id].id() == id) {
    return &queries[id];
  }
  const auto query = std::ranges::lower_bound(queries, id, {}, &StoredQuery::id);
  return query != queries.end() && query->id() == id ? &*query : nullptr;
}

const Series* Results::find(const SeriesKey& key) const {
  const auto entry = series.find(key);
  return entry == series.end() ? nullptr : &entry->second;
}

Results load_results(std::span<const std::filesystem::path> files) {
  Results results;
  Loader loader(results);
  for (const std::filesystem::path& file : files) {
    loader.load(file);
  }
  loader.finish();
  if (results.instances.empty() && std::ranges::all_of(results.series, [](const auto& entry) {
        return entry.second.queries.empty();
      })) {
    throw FileError({results.runs.front().file}, "the results hold no queries");
  }
  if (!results.instances.empty() && !results.series.empty()) {
    throw Error("the results of bench and of mapf do not go into one table; give them apart");
  }
  return results;
}

std::vector<std::string> missing_shards(std::span<const StoredRun> runs) {
  using WholeRun = std::tuple<std::uint64_t, std::vector<std::string>, std::size_t>;
  std::map<WholeRun, std::set<std::size_t>> shards_seen;
  for (const StoredRun& stored : runs) {
    if (const std::optional<RunRecord>& run = stored.record) {
      shards_seen[{run->plan_hash, run->algorithms, run->shard.count}].insert(run->shard.number);
    }
  }
  std::vector<std::string> gaps;
  for (const auto& [run, seen] : shards_seen) {
    std::vector<std::string> missing;
    for (std::size_t number = 1; number <= std::get<2>(run); ++number) {
      if (!seen.contains(number)) {
        missing.push_back(fmt::format("{}/{}", number, std::get<2>(run)));
      }
    }
    if (!missing.empty()) {
      gaps.push_back(fmt::format("missing {} {}", missing.size() == 1 ? "shard" : "shards",
                                 fmt::join(missing, ", ")));
    }
  }
  return gaps;
}

std::string timing_of(const RunRecord& run) {
  return fmt::format("--path {} --threads {}", name_of(run.path), run.threads);
}

std::vector<std::string> gaps_in(const Results& results) {
  std::vector<std::string> gaps;
  for (const StoredRun& run : results.runs) {
    if (!run.is_whole) {
      gaps.push_back(fmt::format(
          "{} is cut short: it has no end record; bench --resume finishes JSON Lines", run.file));
    }
    if (run.missing > 0) {
      gaps.push_back(fmt::format("{} lacks {} that its end record counts", run.file,
                                 counted(run.missing, "answer")));
    }
  }
  std::ranges::copy(missing_shards(results.runs), std::back_inserter(gaps));
  if (results.repeated > 0) {
    gaps.push_back(fmt::format(
        "{} came more than once, and only the last of each counts; to keep runs apart, {}",
        counted(results.repeated, "answer"),
        results.instances.empty() ? "label their algorithms with :name="
                                  : "report them one at a time"));
  }
  return gaps;
}

std::vector<std::string> differences_among(std::span<const StoredRun> runs) {
  std::vector<std::string> differences;
  for (const auto& [what, describe] :
       {std::pair("rules", &describe_rules), std::pair("machines", &machine_of),
        std::pair("ways of timing", &query_timing_of),
        std::pair("seeds of the tasks", &task_seed_of)}) {
    std::set<std::string> seen;
    for (const StoredRun& run : runs) {
      if (run.record) {
        seen.insert(describe(*run.record));
      }
    }
    seen.erase("");
    if (seen.size() > 1) {
      differences.push_back(fmt::format("the {} differ: {}", what, fmt::join(seen, "; ")));
    }
  }
  return differences;
}

std::string describe_rules(const RunRecord& run) {
  Rules rules = run.rules;
  std::string text = fmt::format("--moves {} --corners {} --unit-size {}", name_of(rules.moves),
                                 name_of(rules.corners), rules.unit_size);
  rules.moves = Rules{}.moves;
  rules.corners = Rules{}.corners;
  rules.unit_size = Rules{}.unit_size;
  for (std::string option : rule_options(rules)) {
    std::ranges::replace(option, '=', ' ');
    text += ' ' + option;
  }
  if (run.hashes.elevation != 0) {
    text += fmt::format(" on the heights {:016x}", run.hashes.elevation);
  }
  if (run.hashes.links != 0) {
    text += fmt::format(" with the links {:016x}", run.hashes.links);
  }
  return text;
}

}  // namespace gridpath
