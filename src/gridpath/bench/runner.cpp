#include "gridpath/bench/runner.hpp"

#include <algorithm>
#include <thread>

#include "gridpath/bench/contender.hpp"
#include "gridpath/bench/judge.hpp"
#include "gridpath/bench/yardstick.hpp"
#include "gridpath/formats/map_file.hpp"
#include "gridpath/formats/map_lookup.hpp"
#include "gridpath/support/parallel.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// A map and its indexes, one for each choice and empty for those that cannot run on it. They are
/// kept while one scenario after another names the same map.
struct Stage {
  fs::path path;
  Grid grid;
  std::vector<std::unique_ptr<Index>> indexes;
};

/// One scenario's rows on the staged map.
struct Batch {
  const fs::path& scenario;
  std::span<const ScenarioRow> rows;
  Judge judge;
};

class Runner {
 public:
  Runner(const BenchSettings& settings, BenchListener& listener)
      : settings_(&settings), listener_(&listener) {}

  void run(const PlannedScenario& scenario) {
    const std::vector<MapQueries> groups = selected_queries(scenario, *settings_);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      if (group >= scenario.maps.size() ||
          stage(scenario.path, scenario.maps[group]).extent() != groups[group].extent) {
        throw Error({scenario.path.string()}, "the scenario or its map changed during the run");
      }
      run_rows(scenario.path, groups[group].rows);
    }
  }

  [[nodiscard]] const EndRecord& counts() const { return counts_; }

 private:
  [[nodiscard]] StepRules step_rules() const { return {stage_.grid, settings_->rules}; }

  [[nodiscard]] Subject subject(const fs::path& scenario, const Choice& choice) const {
    return {scenario == "-" ? "stdin" : scenario.filename().string(), family_of(scenario),
            stage_.path.filename().string(), choice.label()};
  }

  const Grid& stage(const fs::path& scenario, const fs::path& map) {
    if (stage_.path != map) {
      stage_ = {};  // Frees the old indexes before the new ones are built.
      stage_ = {.path = map, .grid = read_map(map, settings_->read).grid};
      for (const Choice& choice : settings_->choices) {
        stage_.indexes.push_back(prepare(scenario, choice));
      }
    }
    return stage_.grid;
  }

  std::unique_ptr<Index> prepare(const fs::path& scenario, const Choice& choice) {
    if (choice.refusal(stage_.grid.has_costs())) {
      return nullptr;
    }
    const Subject about = subject(scenario, choice);
    const PrepareOptions options{
        .cache = settings_->cache,
        .on_progress = [&](double fraction) { listener_->on_building(about, fraction); },
        .on_warning = [&](std::string_view message) { listener_->on_warning(message); }};
    const Nanoseconds began = settings_->query.clock();
    Prepared prepared = choice.prepare(stage_.grid, options);
    const Nanoseconds time = settings_->query.clock() - began;
    listener_->on_record(PrepareRecord{.subject = about,
                                       .resolved = std::string(prepared.resolved),
                                       .prepare_ns = time,
                                       .index_bytes = prepared.index->bytes(),
                                       .cached = prepared.cached,
                                       .map_hash = stage_.grid.hash()});
    return std::move(prepared.index);
  }

  void run_rows(const fs::path& scenario, std::span<const ScenarioRow> rows) {
    Batch batch{scenario, rows, make_judge(rows)};
    std::vector<std::pair<const Choice*, Contender>> contenders;
    for (std::size_t index = 0; index < stage_.indexes.size(); ++index) {
      const Choice& choice = settings_->choices[index];
      if (const auto refusal = choice.refusal(stage_.grid.has_costs())) {
        ++counts_.skipped;
        listener_->on_record(SkippedRecord{subject(scenario, choice), *refusal});
      } else {
        contenders.emplace_back(&choice,
                                Contender(*stage_.indexes[index], step_rules(), rows, *settings_));
      }
    }
    if (!contenders.empty()) {
      search_references(batch);
    }
    for (std::size_t pass = 0; pass < settings_->repeat; ++pass) {
      for (auto& [choice, contender] : contenders) {
        run_pass(batch, *choice, contender, pass);
      }
    }
  }

  [[nodiscard]] Judge make_judge(std::span<const ScenarioRow> rows) const {
    const bool count_steps = std::ranges::any_of(settings_->choices, [](const Choice& choice) {
      return choice.promise().quality == Quality::fewest_steps;
    });
    return {step_rules(), rows, settings_->reference, count_steps};
  }

  /// Done ahead of the passes, so it can use every core and leaves no algorithm with cold caches.
  void search_references(Batch& batch) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < batch.rows.size(); ++row) {
      if (batch.judge.needs_search(row)) {
        rows.push_back(row);
      }
    }
    const std::size_t workers =
        std::min<std::size_t>(std::thread::hardware_concurrency(), rows.size());
    share_out(rows.size(), workers, [&](std::size_t item, std::size_t worker) {
      batch.judge.search(rows[item]);
      if (worker == 0) {
        listener_->on_progress(work_done_);
      }
    });
  }

  void run_pass(Batch& batch, const Choice& choice, Contender& contender, std::size_t pass) {
    const Subject about = subject(batch.scenario, choice);
    std::size_t reported = 0;
    const Nanoseconds time = contender.run_pass([&](std::size_t rows_done) {
      for (; pass + 1 == settings_->repeat && reported < rows_done; ++reported) {
        report(batch, choice, contender, reported, about);
      }
      listener_->on_progress(work_done_ + rows_done);
    });
    work_done_ += batch.rows.size();
    if (settings_->repeat > 1) {
      listener_->on_record(
          PassRecord{about, pass, batch.rows.size(), time, time_yardstick(settings_->query.clock)});
    }
  }

  void report(Batch& batch, const Choice& choice, const Contender& contender, std::size_t index,
              const Subject& about) {
    const ScenarioRow& row = batch.rows[index];
    const Trial& trial = contender.trial(index);
    const Judgement judgement =
        batch.judge.judge(index, trial.claim, trial.path_fault, choice.promise());
    const auto if_found = [&](auto value) {
      return trial.claim.status == Status::found ? std::optional(value) : std::nullopt;
    };
    const QueryRecord record{.subject = about,
                             .id = row.id,
                             .bucket = row.bucket,
                             .query = row.query,
                             .status = trial.claim.status,
                             .cost = if_found(trial.claim.cost),
                             .reference = judgement.reference,
                             .verdict = judgement.verdict,
                             .steps = if_found(trial.claim.steps),
                             .expanded = if_known(trial.counters.expanded),
                             .generated = if_known(trial.counters.generated),
                             .time_ns = contender.median_time(index),
                             .path_hash = if_found(trial.path_hash),
                             .reference_listed = judgement.reference_listed};
    counts_.count(record.verdict);
    listener_->on_record(record);
    if (record.verdict != Verdict::ok) {
      listener_->on_failure(
          {record, choice, stage_.path, {batch.scenario.string(), row.line}, judgement.reason});
    }
  }

  const BenchSettings* settings_;
  BenchListener* listener_;
  Stage stage_;
  EndRecord counts_;
  std::size_t work_done_ = 0;
};

}  // namespace

EndRecord run_bench(const Plan& plan, const BenchSettings& settings, BenchListener& listener) {
  Runner runner(settings, listener);
  for (const PlannedScenario& scenario : plan.scenarios) {
    runner.run(scenario);
  }
  listener.on_record(runner.counts());
  return runner.counts();
}

}  // namespace gridpath
