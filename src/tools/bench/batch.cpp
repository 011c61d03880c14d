#include "bench/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "bench/timed_passes.hpp"
#include "bench/verifier.hpp"
#include "check/step_rules.hpp"
#include "grid/outcome.hpp"
#include "search/solver.hpp"

namespace gridpath {
namespace {

bool needs_fewest_steps(const BenchSettings& settings) {
  return std::ranges::any_of(settings.choices, [](const AlgorithmChoice& choice) {
    return choice.promise().quality == Quality::fewest_steps;
  });
}

bool is_in_plane(const AlgorithmChoice& choice) { return choice.promise().in_plane; }

/// True if the algorithm's costs are compared with the shortest any-angle path. Finding that can be
/// slow, so it needs --reference compute, or an algorithm that promises `in_plane` in the run.
bool is_measured_in_plane(const AlgorithmChoice& choice, const BenchSettings& settings,
                          const Grid& grid) {
  const bool is_asked = settings.reference == ReferenceSource::compute ||
                        std::ranges::any_of(settings.choices, is_in_plane);
  return is_asked && settings.reference != ReferenceSource::none && !grid.has_costs() &&
         !adds_costs(settings.rules) &&
         (settings.query.smooth || choice.promise().is_at_any_angle());
}

/// Returns how long to run queries untimed before the timed pass. First touching a solver's memory
/// takes a few nanoseconds a cell, so untouched pages hardly slow a pass longer than this time.
Nanoseconds warm_up_time(const Grid& grid) {
  constexpr Nanoseconds least = 5'000'000;
  constexpr Nanoseconds per_cell = 100;
  return least + (per_cell * grid.extent().width * grid.extent().height);
}

class BatchRun {
 public:
  BatchRun(const Batch& batch, const BenchSettings& settings, Recorder& recorder)
      : batch_(&batch),
        settings_(&settings),
        recorder_(&recorder),
        patched_map_(*batch.grid, batch.script),
        verifier_({patched_map_.grid(), settings.rules}, batch.rows, settings.reference,
                  needs_fewest_steps(settings), batch.readings) {}

  void run() {
    std::vector<TimedPasses> all_passes;
    all_passes.reserve(batch_->algorithms.size());
    for (const BatchAlgorithm& algorithm : batch_->algorithms) {
      all_passes.emplace_back(*algorithm.runner, batch_->rows.subspan(algorithm.first_row),
                              settings_->repeat);
    }
    search_references(
        std::ranges::min(batch_->algorithms, {}, &BatchAlgorithm::first_row).first_row);
    for (std::size_t pass = 0; pass < settings_->repeat; ++pass) {
      for (std::size_t turn = 0; turn < all_passes.size(); ++turn) {
        run_pass(batch_->algorithms[turn], all_passes[turn], pass);
      }
    }
  }

 private:
  /// Returns where in a cell the algorithm's any-angle reference paths end, if it needs such paths.
  [[nodiscard]] std::optional<Anchor> anchor_for(const AlgorithmChoice& choice) const {
    if (!is_measured_in_plane(choice, *settings_, patched_map_.grid())) {
      return std::nullopt;
    }
    return is_in_plane(choice) ? settings_->rules.anchor : Anchor::centre;
  }

  /// Finds the right answers to the queries from `first_row` on. Doing so before any timing lets
  /// these searches use every core, and leaves no algorithm with cold caches.
  void search_references(std::size_t first_row) {
    const bool needs_cells = !std::ranges::all_of(settings_->choices, is_in_plane);
    std::vector<Anchor> anchors;
    for (const BatchAlgorithm& algorithm : batch_->algorithms) {
      if (const std::optional<Anchor> anchor = anchor_for(*algorithm.choice)) {
        anchors.push_back(*anchor);
      }
    }
    verifier_.search_ahead(patched_map_, first_row, needs_cells, anchors,
                           [this] { recorder_->show_progress(); });
  }

  void run_pass(const BatchAlgorithm& algorithm, TimedPasses& timed_passes, std::size_t pass) {
    const std::size_t rows = batch_->rows.size() - algorithm.first_row;
    std::size_t recorded = 0;
    const auto report_up_to = [&](std::size_t rows_done) {
      for (; pass + 1 == settings_->repeat && recorded < rows_done; ++recorded) {
        report(algorithm, timed_passes, recorded);
      }
      recorder_->show_progress(rows_done);
    };
    patched_map_.rewind();
    if (pass == 0) {
      timed_passes.warm_up(warm_up_time(*batch_->grid), report_up_to);
    }
    const PassTime time = timed_passes.run_pass(report_up_to);
    recorder_->finish_work(rows);
    if (settings_->repeat > 1) {
      recorder_->record(PassRecord{algorithm.bench_case, pass, rows, time.total, time.lost});
    }
  }

  void report(const BatchAlgorithm& algorithm, const TimedPasses& timed_passes,
              std::size_t row_offset) {
    const std::size_t index = algorithm.first_row + row_offset;
    const ScenarioRow& row = batch_->rows[index];
    const Measurement measurement = timed_passes.measurement(row_offset);
    patched_map_.advance_to(row.id);
    const std::optional<Anchor> anchor = anchor_for(*algorithm.choice);
    const Verification verification = verifier_.verify(
        index, measurement.unsmoothed, timed_passes.fault(row_offset), algorithm.choice->promise());
    QueryRecord record = make_query_record(algorithm.bench_case, row, measurement, verification);
    record.any_angle_reference =
        anchor ? verifier_.search_plane(index, *anchor).cost : std::nullopt;
    if (verification.is_on_water && !std::exchange(has_warned_of_water_, true)) {
      recorder_->listener().on_warning(water_warning(batch_->scenario, row, verification));
    }
    if (recorder_->record(record) && record.verdict != Verdict::ok) {
      recorder_->listener().on_failure(
          {record, algorithm.choice->text(), batch_->map, {batch_->scenario.string(), row.line}});
    }
  }

  const Batch* batch_;
  const BenchSettings* settings_;
  Recorder* recorder_;
  PatchedGrid patched_map_;
  AnswerVerifier verifier_;
  bool has_warned_of_water_ = false;
};

}  // namespace

void run_batch(const Batch& batch, const BenchSettings& settings, Recorder& recorder) {
  if (!batch.algorithms.empty()) {
    BatchRun(batch, settings, recorder).run();
  }
}

QueryRecord make_query_record(const BenchCase& bench_case, const ScenarioRow& row,
                              const Measurement& measurement, const Verification& verification) {
  const auto if_found = [&](auto value) {
    return has_cost(measurement.reported) ? std::optional(value) : std::nullopt;
  };
  return {.bench_case = bench_case,
          .id = row.id,
          .bucket = row.bucket,
          .query = row.query,
          .status = measurement.reported.status,
          .cost = if_found(measurement.reported.cost),
          .reference = verification.reference,
          .verdict = verification.verdict,
          .steps = if_found(measurement.reported.steps),
          .expanded = if_known(measurement.counters.expanded),
          .generated = if_known(measurement.counters.generated),
          .time_ns = measurement.time,
          .path_hash = if_found(measurement.path_hash),
          .reference_listed = verification.reference_listed,
          .update_ns = measurement.update,
          .reason = verification.reason};
}

std::string water_warning(const std::filesystem::path& scenario, const ScenarioRow& row,
                          const Verification& verification) {
  return fmt::format("{}:{}: this query, and any like it, counts as blocked: {}", scenario.string(),
                     row.line, verification.reason);
}

}  // namespace gridpath
