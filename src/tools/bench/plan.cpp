#include "bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/choice.hpp"
#include "algorithms/common/algorithm.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/text.hpp"
#include "formats/queries/map_lookup.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// Estimates the relative time needed to solve these queries, from the lengths of their paths.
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
      register_unread_map(scenario, queries, settings.maps_folder);
    }
  }
  std::erase_if(groups, [](const MapQueries& queries) { return queries.rows.empty(); });
  return groups;
}

class Planner {
 public:
  explicit Planner(const BenchSettings& settings) : settings_(&settings) {}

  /// The queries of a run's only scenario are kept, since that takes no more memory than running
  /// them.
  void add(const fs::path& path, bool is_only_one) {
    PlannedScenario scenario{.path = path};
    check_identity(path);
    std::vector<MapQueries> groups = read_scenario(path, settings_->read.legend);
    for (const MapQueries& queries : groups) {
      scenario.listed_rows += queries.rows.size();
    }
    groups = keep_selected(std::move(groups), path, *settings_);
    for (const MapQueries& queries : groups) {
      scenario.maps.push_back(plan_map(path, queries));
    }
    if (is_only_one || !fs::is_regular_file(path)) {
      scenario.kept_queries = std::make_shared<std::vector<MapQueries>>(std::move(groups));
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
                   .hash = queries.script ? hash_of(Grid(queries.extent)) + queries.script->hash()
                                          : hash_of(found.map.grid),
                   .rows = queries.rows.size()};
    for (const AlgorithmChoice& choice : settings_->choices) {
      const std::optional<std::string> lack =
          queries.script ? choice.lack_of(Feature::update, "a map that changes") : std::nullopt;
      if (!map.refusals.emplace_back(lack ? lack : choice.refusal(found.map.grid))) {
        can_run_.insert(map.refusals.size() - 1);
        work_by_map_[map.hash] += work_in(queries.rows);
      }
    }
    plan_.hash += hash_of(scenario, map.hash, queries.rows);  // A sum ignores the order.
    add_notes(found.map.notes);
    if (const std::optional<std::string> doubt = warn_of_misread_cells(found, queries)) {
      require_explicit_cells(*doubt, queries, settings_->read);
      plan_.warnings.push_back(*doubt);
    }
    return map;
  }

  void keep_own_shard() {
    const auto shard_of_map = assign_shards(work_by_map_, settings_->shard.count);
    for (PlannedScenario& scenario : plan_.scenarios) {
      for (PlannedMap& map : scenario.maps) {
        const auto assigned = shard_of_map.find(map.hash);
        map.in_shard =
            (assigned == shard_of_map.end() ? 1 : assigned->second) == settings_->shard.number;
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

namespace fs = std::filesystem;

std::vector<fs::path> scenarios_in(const fs::path& input) {
  if (std::error_code missing; !fs::is_directory(input, missing)) {
    return {input};
  }
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(input, fs::directory_options::follow_directory_symlink)) {
    const std::string name = entry.path().filename().string();
    // Archives made on a Mac hold a hidden "._" companion for each file.
    if (format_extension(name) == "scen" && !name.starts_with('.') && !entry.is_directory()) {
      found.push_back(entry.path());
    }
  }
  if (found.empty()) {
    throw FileError({input.string()}, "the folder holds no .scen files");
  }
  std::ranges::sort(found);
  return found;
}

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
  const std::vector<fs::path> scenarios = list_scenarios(settings.inputs);
  for (const fs::path& path : scenarios) {
    planner.add(path, scenarios.size() == 1);
  }
  return std::move(planner).finish();
}

SelectedQueries selected_queries(const PlannedScenario& scenario, const BenchSettings& settings) {
  return scenario.kept_queries
             ? scenario.kept_queries
             : std::make_shared<std::vector<MapQueries>>(keep_selected(
                   read_scenario(scenario.path, settings.read.legend), scenario.path, settings));
}

std::map<std::uint64_t, std::size_t> assign_shards(
    const std::map<std::uint64_t, double>& work_by_map, std::size_t shards) {
  std::vector<std::pair<std::uint64_t, double>> maps(work_by_map.begin(), work_by_map.end());
  std::ranges::stable_sort(maps, std::greater{}, [](const auto& map) { return map.second; });
  std::vector<double> loads(std::min(shards, maps.size()));
  std::map<std::uint64_t, std::size_t> shard_of_map;
  for (const auto& [hash, work] : maps) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += work;
    shard_of_map[hash] = lightest - loads.begin() + 1;
  }
  return shard_of_map;
}

std::vector<fs::path> list_scenarios(const std::vector<fs::path>& inputs) {
  std::vector<fs::path> scenarios;
  std::set<fs::path> seen;
  for (const fs::path& input : inputs) {
    for (const fs::path& path : scenarios_in(input)) {
      std::error_code unresolved;
      const fs::path real = fs::canonical(path, unresolved);
      if (seen.insert(unresolved ? path : real).second) {
        scenarios.push_back(path);
      }
    }
  }
  return scenarios;
}

std::string scenario_name(const fs::path& scenario) {
  return scenario == "-" ? "stdin" : scenario.filename().string();
}

BenchCase bench_case_of(const std::filesystem::path& scenario, const std::filesystem::path& map,
                        std::string_view algorithm) {
  return {valid_utf8(scenario_name(scenario)), valid_utf8(family_of(scenario)),
          valid_utf8(map.filename().string()), valid_utf8(algorithm)};
}

}  // namespace gridpath
