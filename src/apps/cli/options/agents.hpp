#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/options/map_options.hpp"
#include "formats/map_lookup.hpp"
#include "simulate/simulation.hpp"
#include "simulate/world.hpp"

// What the commands for many units share.

namespace gridpath::cli {

/// The rows at the top of a scenario that name its first map, as agents, or those of an instance
/// of the League of Robot Runners.
class AgentScenario {
 public:
  AgentScenario(const std::filesystem::path& path, const std::filesystem::path& maps_folder,
                const ReadOptions& read);

  [[nodiscard]] const std::filesystem::path& map() const { return map_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::span<const ScenarioRow> rows() const { return rows_; }
  /// On how the map was read.
  [[nodiscard]] std::span<const std::string> notes() const { return notes_; }
  /// With the first rows, and ready to play. Throws an `Error` if there are too few.
  [[nodiscard]] World world_of(std::size_t count, Rules rules) const;

 private:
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
  /// For work that began then.
  void apply_to(PlannerSettings& planner, Nanoseconds began) const;
};

}  // namespace gridpath::cli
