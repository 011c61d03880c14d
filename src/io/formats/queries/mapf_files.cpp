#include "formats/queries/mapf_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "files/file_name.hpp"
#include "files/text.hpp"
#include "formats/json/json_entry.hpp"
#include "formats/map_file.hpp"
#include "formats/map_rules.hpp"
#include "formats/queries/query_text.hpp"

namespace gridpath {
namespace {

constexpr int max_team_size = 1'000'000;

std::size_t number_below(std::string_view text, std::size_t end, std::string_view what) {
  const auto number = parse_number<std::size_t>(text);
  if (!number || *number >= end) {
    throw Error(concat("expected ", what, " below ", end, ", not ", quote(text)));
  }
  return *number;
}

/// Reads a file of agents or tasks, which must list at least `fewest`, up to the first `most`. It
/// starts with a count, and each line has cell numbers, counted row by row, between `separators`.
Tasks read_cell_lists(const std::filesystem::path& path, std::size_t fewest, std::size_t most,
                      Extent map, std::string_view separators) {
  InputFile input(path);
  LineReader lines(input);
  const auto next_line = [&](std::string_view what) {
    const std::optional<std::string_view> line = next_query_line(lines);
    if (!line) {
      throw Error(concat("the file ends before ", what));
    }
    return *line;
  };
  return locating_errors(lines.place(), [&] {
    const std::string_view head = next_line("a count");
    const std::size_t listed =
        number_below(head.substr(0, head.find_first_of(separators)), UINT32_MAX, "a count");
    if (listed < fewest) {
      throw Error(listed == 0 ? "it lists none"
                              : concat("it lists ", listed, ", and teamSize is ", fewest));
    }
    Tasks tasks;
    while (tasks.ends.size() < std::min(listed, most)) {
      std::string_view rest = next_line("a cell's number");
      do {
        const std::size_t end = std::min(rest.find_first_of(separators), rest.size());
        tasks.cells.push_back(
            map.point_at(number_below(rest.substr(0, end), map.cell_count(), "a cell's number")));
        rest.remove_prefix(std::min(rest.find_first_not_of(separators, end), rest.size()));
      } while (!rest.empty());
      tasks.ends.push_back(tasks.cells.size());
    }
    return tasks;
  });
}

bool has_greedy_strategy(const JsonEntry& root) {
  const std::optional<JsonEntry> strategy = root.find("taskAssignmentStrategy");
  const std::string name = strategy ? strategy->text() : "roundrobin";
  if (strategy && name != "roundrobin" && name != "roundrobin_fixed" && name != "greedy") {
    throw strategy->fault(
        concat("expected roundrobin, roundrobin_fixed or greedy, not ", quote(name)));
  }
  return name == "greedy";
}

LeagueInstance instance_of(const JsonEntry& root, ReadOptions options, bool is_lifelong) {
  const std::string file = root.place().file;
  const auto named = [&](std::string_view key) {
    return named_file(file, root.at(key).text(), concat("the ", key));
  };
  if (!options.legend.find_letter('E')) {
    options.legend.add("E=1");  // E marks a free cell where goods are fetched.
  }
  const std::filesystem::path map = named("mapFile");
  LeagueInstance instance{{map, read_map(map, options)}};
  fit_to_rules(instance.found.map, map, options);
  const Extent extent = instance.found.map.grid.extent();
  const std::size_t team = root.at("teamSize").whole(1, max_team_size);
  const std::vector<Point> starts =
      read_cell_lists(named("agentFile"), team, team, extent, "").cells;
  Tasks tasks = read_cell_lists(named("taskFile"), is_lifelong ? 1 : team,
                                is_lifelong ? SIZE_MAX : team, extent, ",; \t");
  for (std::size_t agent = 0; agent < team; ++agent) {
    const std::size_t task = agent % tasks.ends.size();
    instance.rows.push_back(
        {.id = agent, .query = {starts[agent], tasks.cells[task == 0 ? 0 : tasks.ends[task - 1]]}});
  }
  std::vector<std::string>& notes = instance.found.map.notes;
  if (is_lifelong) {
    tasks.is_greedy = has_greedy_strategy(root);
    instance.tasks = std::move(tasks);
    notes.push_back(file +
                    ": turning and delays are left out, so the figures are not those of the League "
                    "of Robot Runners");
  } else {
    notes.push_back(file +
                    ": agent N goes to the first cell of task N, and those that share one "
                    "gather round it; turning, delays and later tasks are left out");
  }
  return instance;
}

void read_tick(std::string_view line, std::vector<std::vector<Point>>& paths) {
  const std::size_t tick = paths.front().size();
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos ||
      parse_number<std::size_t>(trim(line.substr(0, colon))) != tick) {
    throw Error(fmt::format("expected '{}:(x,y),(x,y),...', not {}", tick, quote(line)));
  }
  std::vector<std::string_view> pairs = split(line.substr(colon + 1), ')');
  const auto is_filler = [](std::string_view text) {
    return text.find_first_not_of(", \t") == std::string_view::npos;
  };
  if (!is_filler(pairs.back())) {
    throw Error(fmt::format("expected a cell such as (3,4), not {}", quote(pairs.back())));
  }
  pairs.pop_back();
  if (pairs.size() != paths.size()) {
    throw Error(fmt::format("tick {} has {}, and --agents is {}", tick,
                            counted(pairs.size(), "cell"), paths.size()));
  }
  for (std::size_t agent = 0; agent < pairs.size(); ++agent) {
    const std::size_t opening = pairs[agent].find('(');
    if (opening == std::string_view::npos || !is_filler(pairs[agent].substr(0, opening))) {
      throw Error(fmt::format("expected a cell such as (3,4), not {}", quote(pairs[agent])));
    }
    const Point cell = parse_point(pairs[agent].substr(opening + 1));
    if (!Extent{max_side, max_side}.contains(cell)) {
      throw Error(fmt::format("the cell {} is on no map", to_string(cell)));
    }
    paths[agent].push_back(cell);
  }
}

/// Takes a time from a line `key=value`, if it gives one. LaCAM and its kin write milliseconds.
void read_time(std::string_view key, std::string_view value, MapfSolution& solution) {
  struct TimeKey {
    std::string_view name;
    double nanoseconds;
    std::optional<Nanoseconds> MapfSolution::* time;
  };
  constexpr auto keys =
      std::to_array<TimeKey>({{"comp_time", 1e6, &MapfSolution::time},
                              {"comp_time_initial_solution", 1e6, &MapfSolution::first_solution},
                              {"time_ns", 1, &MapfSolution::time},
                              {"first_solution_ns", 1, &MapfSolution::first_solution},
                              {"mean_tick_ns", 1, &MapfSolution::mean_tick},
                              {"worst_tick_ns", 1, &MapfSolution::worst_tick}});
  if (const auto* const known = std::ranges::find(keys, key, &TimeKey::name); known != keys.end()) {
    // A solver writes a negative time, or none, for what it has not measured.
    if (const double time = parse_number<double>(value).value_or(-1) * known->nanoseconds;
        time >= 0 && time < 1e18) {
      solution.*known->time = std::llround(time);
    }
  }
}

}  // namespace

bool is_league_instance(const std::filesystem::path& path) {
  std::error_code missing;
  return format_extension(path) == "json" && is_regular_file(path, missing) &&
         std::ranges::count(read_json_tree(path).children, "mapFile", &JsonTree::key) > 0;
}

LeagueInstance read_league_instance(const std::filesystem::path& path, ReadOptions options,
                                    bool is_lifelong) {
  const JsonTree tree = read_json_tree(path);
  const std::string file = path.string();
  return locating_errors(
      {file}, [&] { return instance_of({tree, "", file}, std::move(options), is_lifelong); });
}

MapfSolution read_mapf_solution(const std::filesystem::path& path, std::size_t agents) {
  InputFile input(path);
  LineReader lines(input);
  MapfSolution solution;
  std::vector<std::vector<Point>> paths(agents);
  bool has_failed = false;
  locating_errors(lines.place(), [&] {
    while (const std::optional<std::string_view> line = next_query_line(lines)) {
      if (const std::size_t equals = line->find('=');
          !paths.front().empty() || equals == std::string_view::npos) {
        read_tick(*line, paths);
      } else {
        const std::string_view key = trim(line->substr(0, equals));
        const std::string_view value = trim(line->substr(equals + 1));
        has_failed = has_failed || (key == "solved" && value == "0");
        read_time(key, value, solution);
      }
    }
  });
  if (!paths.front().empty()) {
    solution.paths = std::move(paths);
  } else if (!has_failed) {
    throw FileError({input.name()},
                    "there are no ticks; write a line '0:(x,y),(x,y),...' for each");
  }
  return solution;
}

}  // namespace gridpath
