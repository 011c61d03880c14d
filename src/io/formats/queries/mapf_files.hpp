#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "formats/queries/map_lookup.hpp"
#include "gridpath/basics.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// These are the tasks of a lifelong problem. A task is a list of cells to visit in order.
struct Tasks {
  /// This holds the cells of all tasks, one task after another.
  std::vector<Point> cells;
  /// For each task, this is the index in `cells` that follows its last cell.
  std::vector<std::size_t> ends;
  /// True if the next task goes to whichever agent is free first. Otherwise the k-th task of agent
  /// i among n is number k * n + i. Either way, the list starts again after its end.
  bool is_greedy = false;
};

/// Holds an instance of the League of Robot Runners.
struct LeagueInstance {
  FoundMap found;
  /// Each row has an agent's start, and the first cell of its first task.
  std::vector<ScenarioRow> rows;
  /// These are read only for a lifelong run.
  Tasks tasks;
};

struct MapfSolution {
  /// This has each agent's cell at each tick. It is empty if the file says `solved=0`.
  std::vector<std::vector<Point>> paths;
  /// These are the solver's own times, if the file gives them.
  std::optional<Nanoseconds> time;
  std::optional<Nanoseconds> first_solution;
  std::optional<Nanoseconds> mean_tick;
  std::optional<Nanoseconds> worst_tick;
};

/// True if `path` is a .json file with the key `mapFile`, as League of Robot Runners files have.
[[nodiscard]] bool is_league_instance(const std::filesystem::path& path);

[[nodiscard]] LeagueInstance read_league_instance(const std::filesystem::path& path,
                                                  ReadOptions options, bool is_lifelong);

/// Reads lines `t:(x,y),(x,y),`, and the times among the lines `key=value` above them.
[[nodiscard]] MapfSolution read_mapf_solution(const std::filesystem::path& path,
                                              std::size_t agents);

}  // namespace gridpath
