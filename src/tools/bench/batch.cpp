#include "bench/batch.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "bench/contender.hpp"
#include "bench/judge.hpp"
#include "bench/query_record.hpp"
#include "bench/yardstick.hpp"
#include "check/step_rules.hpp"
#include "grid/outcome.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

bool needs_fewest_steps(const BenchSettings& settings) {
  return std::ranges::any_of(settings.choices, [](const AlgorithmChoice& choice) {
    return choice.promise().quality == Quality::fewest_steps;
  });
}

bool is_in_plane(const AlgorithmChoice& choice) { return choice.promise().in_plane; }

/// The reference search in the plane can be slow, so a run that does without it must ask for it.
bool is_measured_in_plane(const AlgorithmChoice& choice, const BenchSettings& settings,
                          const Grid& grid) {
  const bool is_asked = settings.reference == ReferenceSource::compute ||
                        std::ranges::any_of(settings.choices, is_in_plane);
  return is_asked && settings.reference != ReferenceSource::none && !grid.has_costs() &&
         !adds_costs(settings.rules) &&
         (settings.query.smooth || choice.promise().is_at_any_angle());
}

/// Touching a solver's tables for the first time takes a few nanoseconds for each cell of the map.
/// A pass that outlasts this time is therefore hardly slowed by pages that the warm-up has missed.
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
        judged_map_(*batch.grid, batch.script),
        judge_({judged_map_.grid(), settings.rules}, batch.rows, settings.reference,
               needs_fewest_steps(settings), batch.readings) {}

  void run() {
    std::vector<Contender> contenders;
    contenders.reserve(batch_->entrants.size());
    for (const Entrant& entrant : batch_->entrants) {
      contenders.emplace_back(*entrant.examiner, batch_->rows.subspan(entrant.first_row),
                              settings_->repeat);
    }
    if (!judged_map_.is_dynamic()) {
      search_references(std::ranges::min(batch_->entrants, {}, &Entrant::first_row).first_row);
    }
    for (std::size_t pass = 0; pass < settings_->repeat; ++pass) {
      for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
        run_pass(batch_->entrants[turn], contenders[turn], pass);
      }
    }
  }

 private:
  /// Of the shortest path in the plane that its answers are set beside, if any.
  [[nodiscard]] std::optional<Anchor> anchor_for(const AlgorithmChoice& choice) const {
    if (!is_measured_in_plane(choice, *settings_, judged_map_.grid())) {
      return std::nullopt;
    }
    return is_in_plane(choice) ? settings_->rules.anchor : Anchor::centre;
  }

  /// Done ahead of the passes, so it can use every core and leaves no algorithm with cold caches.
  void search_references(std::size_t first_row) {
    const bool needs_cells = !std::ranges::all_of(settings_->choices, is_in_plane);
    std::vector<Anchor> anchors;
    for (const Entrant& entrant : batch_->entrants) {
      if (const std::optional<Anchor> anchor = anchor_for(*entrant.choice)) {
        judge_.survey_plane();
        anchors.push_back(*anchor);
      }
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = first_row; row < batch_->rows.size(); ++row) {
      if (judge_.needs_search(row) || !anchors.empty()) {
        rows.push_back(row);
      }
    }
    Job().share_out(rows.size(), [&](std::size_t item, std::size_t worker) {
      if (needs_cells && judge_.needs_search(rows[item])) {
        judge_.search(rows[item]);
      }
      for (const Anchor anchor : anchors) {
        judge_.search_plane(rows[item], anchor);
      }
      if (worker == 0) {
        recorder_->show_progress();
      }
    });
  }

  void run_pass(const Entrant& entrant, Contender& contender, std::size_t pass) {
    const std::size_t rows = batch_->rows.size() - entrant.first_row;
    const bool is_repeated = settings_->repeat > 1;
    std::size_t reported = 0;
    const auto report_up_to = [&](std::size_t rows_done) {
      for (; pass + 1 == settings_->repeat && reported < rows_done; ++reported) {
        report(entrant, contender, reported);
      }
      recorder_->show_progress(rows_done);
    };
    if (judged_map_.rewind()) {
      judge_.forget_plane();
    }
    if (pass == 0) {
      contender.warm_up(warm_up_time(*batch_->grid), report_up_to);
    }
    const Nanoseconds before = is_repeated ? time_yardstick(settings_->query.clock) : 0;
    const PassTime time = contender.run_pass(report_up_to);
    recorder_->finish_work(rows);
    if (is_repeated) {
      const Nanoseconds yardstick = std::midpoint(before, time_yardstick(settings_->query.clock));
      recorder_->record(
          PassRecord{entrant.subject, pass, rows, time.total, yardstick, time.lost, time.pulse});
    }
  }

  void report(const Entrant& entrant, const Contender& contender, std::size_t trial_number) {
    const std::size_t index = entrant.first_row + trial_number;
    const ScenarioRow& row = batch_->rows[index];
    const Trial trial = contender.trial(trial_number);
    judged_map_.advance_to(row.id, [this](Area) { judge_.forget_plane(); });
    const std::optional<Anchor> anchor = anchor_for(*entrant.choice);
    const Judgement judgement = judge_.judge(index, trial.promised, contender.fault(trial_number),
                                             entrant.choice->promise());
    QueryRecord record = make_query_record(entrant.subject, row, trial, judgement);
    record.any_angle_reference = anchor ? judge_.search_plane(index, *anchor).cost : std::nullopt;
    if (judgement.is_on_water && !std::exchange(has_warned_of_water_, true)) {
      recorder_->listener().on_warning(water_warning(batch_->scenario, row, judgement));
    }
    if (recorder_->record(record) && record.verdict != Verdict::ok) {
      recorder_->listener().on_failure(
          {record, entrant.choice->text(), batch_->map, {batch_->scenario.string(), row.line}});
    }
  }

  const Batch* batch_;
  const BenchSettings* settings_;
  Recorder* recorder_;
  PatchedGrid judged_map_;
  Judge judge_;
  bool has_warned_of_water_ = false;
};

}  // namespace

void run_batch(const Batch& batch, const BenchSettings& settings, Recorder& recorder) {
  if (!batch.entrants.empty()) {
    BatchRun(batch, settings, recorder).run();
  }
}

}  // namespace gridpath
