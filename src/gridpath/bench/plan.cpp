#include "gridpath/bench/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "gridpath/formats/map_lookup.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scenarios_in(const fs::path& input) {
  if (std::error_code missing; !fs::is_directory(input, missing)) {
    return {input};
  }
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(input, fs::directory_options::follow_directory_symlink)) {
    const std::string name = lowercase(entry.path().filename().string());
    // Archives made on a Mac hold a hidden "._" companion for each file.
    if (name.ends_with(".scen") && !name.starts_with('.') && !entry.is_directory()) {
      found.push_back(entry.path());
    }
  }
  if (found.empty()) {
    throw Error({input.string()}, "the folder holds no .scen files");
  }
  std::ranges::sort(found);
  return found;
}

/// Each scenario once, though it be named twice or reached through a link.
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

class Planner {
 public:
  explicit Planner(const BenchSettings& settings)
      : settings_(&settings), can_run_(settings.choices.size()) {}

  void add(const fs::path& path) {
    PlannedScenario scenario{.path = path};
    plan_.inputs.insert(path);
    check_identity(path);
    std::vector<MapQueries> groups = selected_queries(scenario, *settings_);
    for (const MapQueries& queries : groups) {
      const FoundMap found = find_map(path, queries, settings_->maps_folder, settings_->read);
      scenario.maps.push_back(found.path);
      plan_.inputs.insert(found.path);
      add_notes(found.map.notes);
      count_work(queries.rows.size(), found.map.grid.has_costs());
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
    for (std::size_t index = 0; index < can_run_.size(); ++index) {
      if (!can_run_[index]) {
        throw Error(refusals_.at(index));
      }
    }
    return std::move(plan_);
  }

 private:
  void check_identity(const fs::path& path) {
    const auto [first, is_new] = by_identity_.emplace(family_of(path) / path.filename(), path);
    if (!is_new) {
      plan_.warnings.push_back(fmt::format(
          "{} and {} have the same family and name, so their results cannot be told apart",
          first->second.string(), path.string()));
    }
  }

  void add_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
      if (std::ranges::count(plan_.notes, note) == 0) {
        plan_.notes.push_back(note);
      }
    }
  }

  void count_work(std::size_t rows, bool has_costs) {
    for (std::size_t index = 0; index < can_run_.size(); ++index) {
      if (const auto refusal = settings_->choices[index].refusal(has_costs)) {
        refusals_[index] = *refusal;
      } else {
        can_run_[index] = true;
        plan_.total_work += rows * settings_->repeat;
      }
    }
  }

  const BenchSettings* settings_;
  std::vector<bool> can_run_;
  std::map<std::size_t, std::string> refusals_;
  std::map<fs::path, fs::path> by_identity_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const BenchSettings& settings) {
  if (!settings.maps_folder.empty() && !fs::is_directory(settings.maps_folder)) {
    throw Error({settings.maps_folder.string()}, "--maps needs a folder, and this is none");
  }
  for (const Choice& choice : settings.choices) {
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
  std::vector<MapQueries> groups = read_scenario(scenario.path);
  for (MapQueries& queries : groups) {
    std::erase_if(queries.rows, [&](const ScenarioRow& row) {
      return row.id % settings.every != 0 || row.bucket < settings.buckets.first ||
             row.bucket > settings.buckets.last;
    });
  }
  std::erase_if(groups, [](const MapQueries& queries) { return queries.rows.empty(); });
  return groups;
}

}  // namespace gridpath
