#include "bench/runner.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/batch.hpp"
#include "bench/plan.hpp"
#include "bench/query_runner.hpp"
#include "bench/recorder.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/heights_file.hpp"
#include "formats/map_file.hpp"
#include "formats/queries/map_lookup.hpp"
#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// This holds a map and the algorithms prepared for it, while successive scenarios name that map.
struct CurrentMap {
  fs::path path;
  Grid grid;
  Grid water;
  std::optional<LoadedMap> without_legend;
  /// These are the algorithms that `runners` run, in which `auto` is replaced by its pick.
  std::deque<AlgorithmChoice> picks;
  std::map<const AlgorithmChoice*, std::unique_ptr<QueryRunner>> runners;
};

class BenchRun {
 public:
  BenchRun(const BenchSettings& settings, Recorder& recorder)
      : settings_(&settings), recorder_(&recorder) {}

  void run(const PlannedScenario& scenario) {
    if (std::ranges::none_of(scenario.maps, &PlannedMap::in_shard)) {
      return;
    }
    const SelectedQueries selected = selected_queries(scenario, *settings_);
    const std::vector<MapQueries>& groups = *selected;
    if (!std::ranges::equal(
            groups, scenario.maps, {}, [](const MapQueries& group) { return group.rows.size(); },
            &PlannedMap::rows)) {
      throw FileError({scenario.path.string()}, "the scenario changed during the run");
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
      if (scenario.maps[group].in_shard) {
        run_rows(scenario.path, scenario.maps[group], groups[group]);
      }
    }
  }

  /// Returns why an algorithm could run on none of the maps, if that happened. This is not known in
  /// advance, because a limit on memory shows only when an index is built.
  [[nodiscard]] std::optional<std::string> refusal() const {
    for (const auto& [choice, reason] : late_refusals_) {
      if (!has_run_.contains(choice) && settings_->shard.count == 1) {
        return reason;
      }
    }
    return std::nullopt;
  }

 private:
  void run_rows(const fs::path& scenario, const PlannedMap& map, const MapQueries& queries) {
    Batch batch{scenario, map.path, &current_.grid, queries.script.get(), queries.rows};
    if (queries.script) {
      current_ = {.path = map.path, .grid = queries.script->first_map(queries.extent)};
    }
    for (std::size_t number = 0; number < settings_->choices.size(); ++number) {
      const AlgorithmChoice& choice = settings_->choices[number];
      const BenchCase bench_case = bench_case_of(scenario, map.path, choice.label());
      if (const std::optional<std::string>& refusal = map.refusals[number]) {
        recorder_->record(SkippedRecord{bench_case, *refusal});
      } else {
        add_to_batch({&choice, bench_case}, map, batch);
      }
    }
    batch.readings = {&current_.water,
                      current_.without_legend ? &*current_.without_legend : nullptr,
                      queries.script && queries.script->has_legend_costs};
    run_batch(batch, *settings_, *recorder_);
  }

  void add_to_batch(BatchAlgorithm algorithm, const PlannedMap& map, Batch& batch) {
    algorithm.first_row = first_row_to_run(algorithm.bench_case, batch);
    recorder_->finish_work(algorithm.first_row * settings_->repeat);
    try {
      if (algorithm.first_row < batch.rows.size()) {
        algorithm.runner = &runner_for(algorithm, map, batch.script);
        batch.algorithms.push_back(algorithm);
      }
      has_run_.insert(algorithm.choice);
    } catch (const Error& refusal) {
      if (refusal.kind() != ErrorKind::too_large) {
        throw;
      }
      late_refusals_[algorithm.choice] = refusal.what();
      recorder_->record(SkippedRecord{algorithm.bench_case, refusal.what()});
    }
  }

  /// Returns the index of the first query that a resumed run must run. An unfinished batch restarts
  /// at 0 if it is repeated or its map changes, since its queries then belong together.
  [[nodiscard]] std::size_t first_row_to_run(const BenchCase& bench_case,
                                             const Batch& batch) const {
    const std::span<const ScenarioRow> rows = batch.rows;
    const CompletedRecords& earlier = recorder_->earlier();
    const auto is_done = [&](const ScenarioRow& row) {
      return earlier.has(QueryRecord{bench_case, row.id});
    };
    const std::size_t done = std::ranges::find_if_not(rows, is_done) - rows.begin();
    const bool is_repeated = settings_->repeat > 1;
    const bool is_whole =
        done == rows.size() &&
        (!is_repeated || earlier.has(PassRecord{bench_case, settings_->repeat - 1}));
    return is_whole || (!is_repeated && batch.script == nullptr) ? done : 0;
  }

  QueryRunner& runner_for(const BatchAlgorithm& algorithm, const PlannedMap& map,
                          const PatchScript* script) {
    if (current_.path != map.path) {
      current_ = {};  // The old indexes are freed before the new map is read.
      LoadedMap loaded = read_map(map.path, settings_->read);
      fit_to_heights(loaded, map.path, settings_->read.heights.get());
      current_ = {
          .path = map.path, .grid = std::move(loaded.grid), .water = std::move(loaded.water)};
      if (hash_of(current_.grid) != map.hash) {
        throw FileError({map.path.string()}, "the map changed during the run");
      }
      current_.without_legend = read_without_legend(map.path, current_.grid, settings_->read);
    }
    std::unique_ptr<QueryRunner>& runner = current_.runners[algorithm.choice];
    if (!runner) {
      const AlgorithmChoice& picked = current_.picks.emplace_back(
          algorithm.choice->picked(current_.grid, map.rows, script != nullptr));
      runner = prepare({&picked, &current_.grid, script, settings_}, algorithm.bench_case);
      record_preparation(algorithm, map, picked.resolved(), runner->preparation());
    }
    return *runner;
  }

  std::unique_ptr<QueryRunner> prepare(const RunnerSetup& setup, const BenchCase& bench_case) {
    BenchListener& listener = recorder_->listener();
    const auto on_warning = [&listener](std::string_view message) { listener.on_warning(message); };
    if (setup.choice->is_plugin()) {
      return make_isolated_runner(setup, on_warning);
    }
    const auto on_progress = [&](double fraction) {
      listener.on_building(bench_case, fraction);
      return true;
    };
    return make_query_runner(
        setup, {.cache = settings_->cache, .on_progress = on_progress, .on_warning = on_warning});
  }

  void record_preparation(const BatchAlgorithm& algorithm, const PlannedMap& map,
                          std::string_view resolved, Preparation preparation) {
    recorder_->record(PrepareRecord{.bench_case = algorithm.bench_case,
                                    .resolved = std::string(resolved),
                                    .prepare_ns = preparation.nanoseconds,
                                    .index_bytes = preparation.bytes,
                                    .cached = preparation.cached,
                                    .map_hash = map.hash,
                                    .map_path = valid_utf8(map.path.string()),
                                    .choice = algorithm.choice->text()});
  }

  const BenchSettings* settings_;
  Recorder* recorder_;
  CurrentMap current_;
  std::set<const AlgorithmChoice*> has_run_;
  std::map<const AlgorithmChoice*, std::string> late_refusals_;
};

}  // namespace

BenchOutcome run_bench(const Plan& plan, const BenchSettings& settings,
                       const CompletedRecords& earlier, BenchListener& listener) {
  Recorder recorder(listener, earlier);
  BenchRun runner(settings, recorder);
  for (const PlannedScenario& scenario : plan.scenarios) {
    runner.run(scenario);
  }
  const std::optional<std::string> refusal = runner.refusal();
  if (refusal && recorder.counts().queries == 0) {
    throw Error(*refusal);
  }
  listener.on_record(recorder.counts());
  return {recorder.counts(), refusal};
}

}  // namespace gridpath
