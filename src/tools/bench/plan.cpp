#include "bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "algorithms/choice.hpp"
#include "algorithms/common/algorithm.hpp"
#include "bench/scenario_files.hpp"
#include "bench/shards.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/map_lookup.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// A search takes longer the longer its path is.
double work_in(std::span<const ScenarioRow> rows) {
  double work = 0;
  for (const auto& row : rows) {
    work += 1 + std::max<double>(row.cost, longer_side(row.query.goal - row.query.start));
  }
  return work;
}

std::uint64_t hash_of(const fs::path& scenario, std::uint64_t map_hash,
                      std::span<const ScenarioRow> rows) {
  Checksum checksum;
  const std::string name =
      fmt::format("{}/{}/{}", family_of(scenario), scenario_name(scenario), map_hash);
  checksum.add(name.data(), name.size());
  for (const ScenarioRow& row : rows) {
    checksum.add(&row.id, sizeof row.id);
    checksum.add(&row.query, sizeof row.query);
    checksum.add(&row.cost, sizeof row.cost);
  }
  return checksum.value();
}

std::vector<MapQueries> keep_selected(std::vector<MapQueries> groups, const fs::path& scenario,
                                      const BenchSettings& settings) {
  for (MapQueries& queries : groups) {
    std::erase_if(queries.rows, [&](const ScenarioRow& row) {
      return row.id % settings.every != 0 || row.bucket < settings.buckets.first ||
             row.bucket > settings.buckets.last;
    });
    if (queries.rows.empty()) {
      enter_unread_map(scenario, queries, settings.maps_folder);
    }
  }
  std::erase_if(groups, [](const MapQueries& queries) { return queries.rows.empty(); });
  return groups;
}

class Planner {
 public:
  explicit Planner(const BenchSettings& settings) : settings_(&settings) {}

  void add(const fs::path& path) {
    PlannedScenario scenario{.path = path};
    check_identity(path);
    std::vector<MapQueries> groups = read_scenario(path);
    for (const MapQueries& queries : groups) {
      scenario.listed_rows += queries.rows.size();
    }
    groups = keep_selected(std::move(groups), path, *settings_);
    for (const MapQueries& queries : groups) {
      scenario.maps.push_back(plan_map(path, queries));
    }
    if (!fs::is_regular_file(path)) {
      scenario.kept_queries = std::move(groups);
    }
    if (!scenario.maps.empty()) {
      plan_.scenarios.push_back(std::move(scenario));
    }
  }

  Plan finish() && {
    if (plan_.scenarios.empty()) {
      throw Error("there are no queries to run; check the scenarios, --buckets and --every");
    }
    for (std::size_t choice = 0; choice < settings_->choices.size(); ++choice) {
      if (!can_run_.contains(choice)) {
        throw Error(plan_.scenarios.front().maps.front().refusals[choice].value_or(""));
      }
    }
    keep_own_shard();
    return std::move(plan_);
  }

 private:
  PlannedMap plan_map(const fs::path& scenario, const MapQueries& queries) {
    const FoundMap found = find_map(scenario, queries, settings_->maps_folder, settings_->read);
    PlannedMap map{.path = found.path,
                   .hash = hash_of(found.map.grid) + (queries.script ? queries.script->hash() : 0),
                   .rows = queries.rows.size()};
    for (const AlgorithmChoice& choice : settings_->choices) {
      const std::optional<std::string> lack =
          queries.script ? choice.lack_of(Feature::update, "a map that changes") : std::nullopt;
      if (!map.refusals.emplace_back(lack ? lack : choice.refusal(found.map.grid))) {
        can_run_.insert(map.refusals.size() - 1);
        work_by_map_[map.hash] += work_in(queries.rows);
      }
    }
    plan_.hash += hash_of(scenario, map.hash, queries.rows);  // A sum, so that order is free.
    add_notes(found.map.notes);
    if (const std::optional<std::string> doubt = doubt_reading(found, queries)) {
      require_chosen_reading(*doubt, queries, settings_->read);
      plan_.warnings.push_back(*doubt);
    }
    return map;
  }

  void keep_own_shard() {
    const auto shard_of_map = deal_maps(work_by_map_, settings_->shard.count);
    for (PlannedScenario& scenario : plan_.scenarios) {
      for (PlannedMap& map : scenario.maps) {
        const auto dealt = shard_of_map.find(map.hash);
        map.in_shard = (dealt == shard_of_map.end() ? 1 : dealt->second) == settings_->shard.number;
        const auto able = std::ranges::count(map.refusals, std::optional<std::string>());
        plan_.total_work += map.in_shard ? map.rows * able * settings_->repeat : 0;
      }
    }
  }

  void check_identity(const fs::path& path) {
    const auto [first, is_new] =
        by_identity_.emplace(valid_utf8((family_of(path) / path.filename()).string()), path);
    if (!is_new) {
      plan_.namesakes = fmt::format(
          "{} and {} have the same family and name, so their results cannot be told apart",
          first->second.string(), path.string());
    }
  }

  void add_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
      if (std::ranges::count(plan_.notes, note) == 0) {
        plan_.notes.push_back(note);
      }
    }
  }

  const BenchSettings* settings_;
  std::set<std::size_t> can_run_;
  std::map<std::uint64_t, double> work_by_map_;
  std::map<fs::path, fs::path> by_identity_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const BenchSettings& settings) {
  if (!settings.maps_folder.empty() && !fs::is_directory(settings.maps_folder)) {
    throw FileError({settings.maps_folder.string()}, "--maps needs a folder, and this is none");
  }
  for (const AlgorithmChoice& choice : settings.choices) {
    if (settings.threads > 1 && !choice.support().threads) {
      throw Error(
          fmt::format("{} has no make_solver, so it cannot run with --threads", choice.label()));
    }
  }
  Planner planner(settings);
  for (const fs::path& path : list_scenarios(settings.inputs)) {
    planner.add(path);
  }
  return std::move(planner).finish();
}

std::vector<MapQueries> selected_queries(const PlannedScenario& scenario,
                                         const BenchSettings& settings) {
  if (!scenario.kept_queries.empty()) {
    return scenario.kept_queries;
  }
  return keep_selected(read_scenario(scenario.path), scenario.path, settings);
}

}  // namespace gridpath
