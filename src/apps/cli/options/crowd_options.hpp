#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/options/map_options.hpp"
#include "formats/queries/map_lookup.hpp"
#include "simulate/simulation.hpp"
#include "simulate/world.hpp"
#include "simulate/world_file.hpp"

namespace gridpath::cli {

/// This reads the agents of a multi-agent run: the leading rows of a scenario that name its first
/// map, or the robots of a League of Robot Runners instance.
class AgentScenario {
 public:
  /// With a `lifelong_seed` the worlds have tasks: an instance's own, or random ones from that
  /// seed.
  AgentScenario(const std::filesystem::path& path, const std::filesystem::path& maps_folder,
                MapOptions& options, std::optional<std::uint64_t> lifelong_seed);

  [[nodiscard]] const std::filesystem::path& map() const { return map_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::span<const ScenarioRow> rows() const { return rows_; }
  /// Returns the tasks that the file lists, if it does.
  [[nodiscard]] const std::optional<Tasks>& listed_tasks() const { return league_tasks_; }
  [[nodiscard]] std::span<const std::string> notes() const { return notes_; }
  /// Returns a checked world of the first `count` agents. Throws an `Error` if there are too few.
  [[nodiscard]] World world_of(std::size_t count, Rules rules) const;

 private:
  void read_rows(const std::filesystem::path& maps_folder, const ReadOptions& read);
  void take_map(FoundMap found);

  std::filesystem::path path_;
  std::filesystem::path map_;
  Grid grid_;
  std::vector<ScenarioRow> rows_;
  std::vector<std::string> notes_;
  bool has_other_maps_ = false;
  std::optional<std::uint64_t> lifelong_seed_;
  /// This is set for an instance of the League, and is empty unless the run is lifelong.
  std::optional<Tasks> league_tasks_;
};

/// This holds the options of `simulate` and `mapf` whose defaults depend on `--lifelong`.
struct LifelongOptions {
  bool is_lifelong = false;
  std::optional<int> ticks;

  [[nodiscard]] Option flag();
  [[nodiscard]] Option ticks_option();
  [[nodiscard]] std::string default_planner() const { return is_lifelong ? "traffic" : "reserve"; }
  [[nodiscard]] int most_ticks() const { return ticks.value_or(is_lifelong ? 1000 : 10'000); }
  [[nodiscard]] std::optional<std::uint64_t> seed_of_tasks(std::uint64_t seed) const {
    return is_lifelong ? std::optional(seed) : std::nullopt;
  }
  /// Throws an `Error` if a lifelong run has a time limit.
  void require_no_limit(std::optional<double> seconds) const;
};

struct TimeOptions {
  std::optional<double> seconds;
  std::size_t threads = 0;

  [[nodiscard]] std::vector<Option> options();
  /// Sets the planner's threads, and its deadline for a run that started at `began`.
  void apply_to(PlannerSettings& planner, Nanoseconds began) const;
};

/// This holds the options that a world file may also set. A flag overrides the file.
class WorldFileOptions {
 public:
  /// Lets a world file set `options`. Returns copies for the parser, which record the flags given.
  [[nodiscard]] std::vector<Option> share(std::vector<Option> options);

  /// Sets an option from the world file, unless the command line gave it. Throws an `Error` for an
  /// unknown key or a bad value.
  void apply(const WorldOption& from_file) const;

 private:
  /// The options are stored by their key in a world file, such as `unit_size`.
  std::map<std::string, Option> options_;
  std::set<std::string> given_;
};

}  // namespace gridpath::cli
