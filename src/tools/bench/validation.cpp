#include "bench/validation.hpp"

#include <algorithm>
#include <utility>

#include "bench/batch.hpp"
#include "bench/given_answer.hpp"
#include "bench/plan.hpp"
#include "bench/recorder.hpp"
#include "bench/verifier.hpp"
#include "files/file_name.hpp"
#include "formats/queries/map_lookup.hpp"

namespace gridpath {
namespace {

/// This holds one map's queries, another program's answers, and what is needed to verify them.
struct GivenBatch {
  const BenchSettings& settings;
  const GivenPaths& given;
  const Promise& promise;
  PathForm form;
  const std::filesystem::path& scenario;
  const MapQueries& queries;
  const FoundMap& found;
  BenchCase bench_case;

  [[nodiscard]] const GivenPath* answer_to(const ScenarioRow& row) const {
    const auto entry = given.by_id.find(row.id);
    return entry == given.by_id.end() ? nullptr : &entry->second;
  }
};

/// Returns a record of another program's preprocessing. Even without times, it has the map's hash.
PrepareRecord given_preparation(const GivenBatch& batch, const PlannedMap& map) {
  PrepareRecord record{.bench_case = batch.bench_case,
                       .resolved = batch.bench_case.algorithm,
                       .prepare_ns = std::nullopt,
                       .map_hash = map.hash,
                       .map_path = valid_utf8(map.path.string())};
  for (const ScenarioRow& row : batch.queries.rows) {
    if (const GivenPath* const answer = batch.answer_to(row)) {
      record.prepare_ns = std::max(record.prepare_ns, answer->prepare_ns);
      record.index_bytes =
          std::max<std::optional<std::size_t>>(record.index_bytes, answer->index_bytes);
    }
  }
  return record;
}

/// Suggests options that would accept an answer that is legal but too costly, or has no path.
std::string_view advice_on_promise(Query query, const GivenPath& answer, Rules rules) {
  const std::vector<Point>& points = answer.points;
  if (points.empty()) {
    return query.start == query.goal ? "; the path from a cell to itself is that cell"
                                     : "; see --may-give-up";
  }
  const auto is_slanted = [](Point from, Point to) { return shorter_side(to - from) > 0; };
  const bool is_straight = std::ranges::adjacent_find(points, is_slanted) == points.end();
  return is_straight && rules.moves == Moves::eight
             ? "; it has no diagonal step: see --moves 4, --promise and --bound"
             : "; see --promise and --bound";
}

class GivenBatchRun {
 public:
  GivenBatchRun(const GivenBatch& batch, Recorder& recorder)
      : batch_(&batch),
        recorder_(&recorder),
        map_(batch.found.map.grid, batch.queries.script.get()),
        rules_(map_.grid(), batch.settings.rules),
        without_legend_(
            read_without_legend(batch.found.path, batch.found.map.grid, batch.settings.read)),
        verifier_(rules_, batch.queries.rows, batch.settings.reference,
                  batch.promise.quality == Quality::fewest_steps,
                  {&batch.found.map.water, without_legend_ ? &*without_legend_ : nullptr,
                   batch.queries.script && batch.queries.script->has_legend_costs}) {}

  void run() {
    const std::optional<Anchor> in_plane = anchor();
    const auto anchors = in_plane ? std::vector{*in_plane} : std::vector<Anchor>();
    verifier_.search_ahead(map_, 0, !batch_->promise.in_plane, anchors, [] {});
    for (std::size_t index = 0; index < batch_->queries.rows.size(); ++index) {
      report(index);
      recorder_->finish_work(1);
      recorder_->show_progress();
    }
  }

 private:
  /// Returns where in a cell the any-angle reference paths end, or nothing if none are needed.
  [[nodiscard]] std::optional<Anchor> anchor() const {
    const ReferenceSource source = batch_->settings.reference;
    if (batch_->promise.in_plane && source != ReferenceSource::none) {
      return rules_.rules().anchor;
    }
    const bool is_measured = batch_->form == PathForm::any_angle &&
                             source == ReferenceSource::compute && !map_.grid().has_costs() &&
                             !adds_costs(rules_.rules());
    return is_measured ? std::optional(Anchor::centre) : std::nullopt;
  }

  std::pair<Measurement, Verification> verify(std::size_t index, const GivenPath* answer) {
    const Promise& promise = batch_->promise;
    if (answer == nullptr) {
      const Measurement none{.reported = {Status::gave_up},
                             .counters = {Counters::unknown, Counters::unknown}};
      return {none, verifier_.verify(index, none.reported, "the file has no answer with this id",
                                     promise)};
    }
    const Query query = batch_->queries.rows[index].query;
    auto [measurement, fault] = check_given_answer(rules_, query, *answer, batch_->form);
    Verification verification = verifier_.verify(index, measurement.reported, fault, promise);
    if (verification.verdict != Verdict::wrong || fault) {
      return {measurement, verification};
    }
    if (measurement.reported.status == Status::no_path && !promise.complete) {
      measurement.reported.status = Status::gave_up;
      return {measurement, verifier_.verify(index, measurement.reported, fault, promise)};
    }
    verification.reason += advice_on_promise(query, *answer, rules_.rules());
    return {measurement, verification};
  }

  void report(std::size_t index) {
    const ScenarioRow& row = batch_->queries.rows[index];
    const GivenPath* const answer = batch_->answer_to(row);
    map_.advance_to(row.id);
    const auto [measurement, verification] = verify(index, answer);
    QueryRecord record = make_query_record(batch_->bench_case, row, measurement, verification);
    record.time_ns = answer == nullptr ? std::nullopt : answer->time_ns;
    if (const std::optional<Anchor> in_plane = anchor()) {
      record.any_angle_reference = verifier_.search_plane(index, *in_plane).cost;
    }
    if (verification.is_on_water && !std::exchange(has_warned_of_water_, true)) {
      recorder_->listener().on_warning(water_warning(batch_->scenario, row, verification));
    }
    recorder_->record(record);
    if (record.verdict != Verdict::ok) {
      const bool is_in_file = answer != nullptr && record.verdict == Verdict::wrong;
      recorder_->listener().on_failure({record, "", batch_->found.path,
                                        is_in_file ? Place{batch_->given.file, answer->line}
                                                   : Place{batch_->scenario.string(), row.line}});
    }
  }

  const GivenBatch* batch_;
  Recorder* recorder_;
  PatchedGrid map_;
  StepRules rules_;
  std::optional<LoadedMap> without_legend_;
  AnswerVerifier verifier_;
  bool has_warned_of_water_ = false;
};

Plan plan_one_scenario(const BenchSettings& settings) {
  if (const std::filesystem::path& input = settings.inputs.front(); is_directory(input)) {
    throw FileError({input.string()},
                    "ids are rows of one scenario, so name a file and not a folder");
  }
  Plan plan = make_plan(settings);
  for (const PlannedMap& map : plan.scenarios.front().maps) {
    plan.total_work += map.rows;
  }
  return plan;
}

}  // namespace

Validation::Validation(const BenchSettings& settings, const PathsSettings& paths)
    : settings_(&settings),
      paths_(&paths),
      promise_(paths.full_promise()),
      plan_(plan_one_scenario(settings)) {
  const PlannedScenario& scenario = plan_.scenarios.front();
  if (paths.form != GivenForm::steps) {
    const SelectedQueries selected = selected_queries(scenario, settings);
    for (const MapQueries& queries : *selected) {
      paths.require_support(
          settings.rules,
          find_map(scenario.path, queries, settings.maps_folder, settings.read).map.grid);
    }
  }
  given_ = read_given_paths(paths.file, scenario.listed_rows, {promise_.in_plane, paths.swap_xy});
}

std::string Validation::name() const {
  if (!paths_->name.empty() || !given_.algorithm.empty()) {
    return valid_utf8(paths_->name.empty() ? given_.algorithm : paths_->name);
  }
  const std::filesystem::path& file = paths_->file;
  const bool has_name = file != "-" && is_regular_file(file);
  return has_name ? valid_utf8((has_gzip_name(file) ? file.stem() : file).stem().string())
                  : "paths";
}

EndRecord Validation::run(BenchListener& listener) const {
  const CompletedRecords nothing;
  Recorder recorder(listener, nothing);
  const PlannedScenario& scenario = plan_.scenarios.front();
  const SelectedQueries selected = selected_queries(scenario, *settings_);
  const std::vector<MapQueries>& groups = *selected;
  if (groups.size() != scenario.maps.size()) {
    throw FileError({scenario.path.string()}, "the scenario changed during the run");
  }
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const FoundMap found =
        find_map(scenario.path, groups[group], settings_->maps_folder, settings_->read);
    const GivenBatch batch{
        *settings_,    given_,        promise_, paths_->path_form(),
        scenario.path, groups[group], found,    bench_case_of(scenario.path, found.path, name())};
    recorder.record(given_preparation(batch, scenario.maps[group]));
    GivenBatchRun(batch, recorder).run();
  }
  listener.on_record(recorder.counts());
  return recorder.counts();
}

}  // namespace gridpath
