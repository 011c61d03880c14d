#include "bench/runner.hpp"

#include <algorithm>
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
#include "bench/isolated_examiner.hpp"
#include "bench/recorder.hpp"
#include "bench/scenario_files.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/map_file.hpp"
#include "formats/map_lookup.hpp"
#include "formats/scenario.hpp"
#include "grid/grid.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// A map, and the algorithms that have been prepared for it. They are kept while one scenario after
/// another names the same map.
struct Stage {
  fs::path path;
  Grid grid;
  Grid water;
  std::optional<LoadedMap> without_legend;
  std::map<const AlgorithmChoice*, std::unique_ptr<Examiner>> examiners;
};

class Runner {
 public:
  Runner(const BenchSettings& settings, Recorder& recorder)
      : settings_(&settings), recorder_(&recorder) {}

  void run(const PlannedScenario& scenario) {
    if (std::ranges::none_of(scenario.maps, &PlannedMap::in_shard)) {
      return;
    }
    const std::vector<MapQueries> groups = selected_queries(scenario, *settings_);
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

  /// A limit on memory shows only as an index is built, so the plan could not check for this.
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
    Batch batch{scenario, map.path, &stage_.grid, queries.script.get(), queries.rows};
    if (queries.script) {
      stage_ = {.path = map.path, .grid = Grid(queries.extent)};
    }
    for (std::size_t number = 0; number < settings_->choices.size(); ++number) {
      const AlgorithmChoice& choice = settings_->choices[number];
      const Subject subject = subject_of(scenario, map.path, choice.label());
      if (const std::optional<std::string>& refusal = map.refusals[number]) {
        recorder_->record(SkippedRecord{subject, *refusal});
      } else {
        enter({&choice, subject}, map, batch);
      }
    }
    batch.readings = {&stage_.water, stage_.without_legend ? &*stage_.without_legend : nullptr};
    run_batch(batch, *settings_, *recorder_);
  }

  void enter(Entrant entrant, const PlannedMap& map, Batch& batch) {
    entrant.first_row = first_row_to_run(entrant.subject, batch);
    recorder_->finish_work(entrant.first_row * settings_->repeat);
    try {
      if (entrant.first_row < batch.rows.size()) {
        entrant.examiner = &examiner_for(entrant, map, batch.script);
        batch.entrants.push_back(entrant);
      }
      has_run_.insert(entrant.choice);
    } catch (const Error& refusal) {
      if (refusal.kind() != ErrorKind::too_large) {
        throw;
      }
      late_refusals_[entrant.choice] = refusal.what();
      recorder_->record(SkippedRecord{entrant.subject, refusal.what()});
    }
  }

  /// Passes are comparable only if they ask the same rows, and in a dynamic scenario a row depends
  /// on those before it, so both are taken up again whole.
  [[nodiscard]] std::size_t first_row_to_run(const Subject& subject, const Batch& batch) const {
    const std::span<const ScenarioRow> rows = batch.rows;
    const Completed& earlier = recorder_->earlier();
    const auto is_done = [&](const ScenarioRow& row) { return earlier.has_query(subject, row.id); };
    const std::size_t done = std::ranges::find_if_not(rows, is_done) - rows.begin();
    const bool is_repeated = settings_->repeat > 1;
    const bool is_whole = done == rows.size() &&
                          (!is_repeated || earlier.has(PassRecord{subject, settings_->repeat - 1}));
    return is_whole || (!is_repeated && batch.script == nullptr) ? done : 0;
  }

  Examiner& examiner_for(const Entrant& entrant, const PlannedMap& map, const PatchScript* script) {
    if (stage_.path != map.path) {
      stage_ = {};  // Frees the old indexes before the new map is read.
      LoadedMap loaded = read_map(map.path, settings_->read);
      stage_ = {.path = map.path, .grid = std::move(loaded.grid), .water = std::move(loaded.water)};
      if (hash_of(stage_.grid) != map.hash) {
        throw FileError({map.path.string()}, "the map changed during the run");
      }
      stage_.without_legend = read_without_legend(map.path, stage_.grid, settings_->read);
    }
    std::unique_ptr<Examiner>& examiner = stage_.examiners[entrant.choice];
    if (!examiner) {
      examiner = prepare({entrant.choice, &stage_.grid, script, settings_}, entrant.subject);
      record_preparation(entrant, map, examiner->preparation());
    }
    return *examiner;
  }

  std::unique_ptr<Examiner> prepare(const Examination& examination, const Subject& subject) {
    BenchListener& listener = recorder_->listener();
    const auto on_warning = [&listener](std::string_view message) { listener.on_warning(message); };
    if (examination.choice->is_plugin()) {
      return make_isolated_examiner(examination, on_warning);
    }
    const auto on_progress = [&](double fraction) {
      listener.on_building(subject, fraction);
      return true;
    };
    return make_examiner(
        examination,
        {.cache = settings_->cache, .on_progress = on_progress, .on_warning = on_warning});
  }

  void record_preparation(const Entrant& entrant, const PlannedMap& map, Preparation preparation) {
    recorder_->record(PrepareRecord{.subject = entrant.subject,
                                    .resolved = std::string(entrant.choice->resolved(stage_.grid)),
                                    .prepare_ns = preparation.nanoseconds,
                                    .index_bytes = preparation.bytes,
                                    .cached = preparation.cached,
                                    .map_hash = map.hash,
                                    .map_path = valid_utf8(map.path.string()),
                                    .choice = entrant.choice->text()});
  }

  const BenchSettings* settings_;
  Recorder* recorder_;
  Stage stage_;
  std::set<const AlgorithmChoice*> has_run_;
  std::map<const AlgorithmChoice*, std::string> late_refusals_;
};

}  // namespace

BenchOutcome run_bench(const Plan& plan, const BenchSettings& settings, const Completed& earlier,
                       BenchListener& listener) {
  Recorder recorder(listener, earlier);
  Runner runner(settings, recorder);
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
