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
  AgentScenario(const std::filesystem::path& path, const std::filesystem::path& maps_folder,
                MapOptions& options);

  [[nodiscard]] const std::filesystem::path& map() const { return map_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::span<const ScenarioRow> rows() const { return rows_; }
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
  bool shared_goals_gather_ = false;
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
