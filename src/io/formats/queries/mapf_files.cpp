#include "formats/queries/mapf_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/file_name.hpp"
#include "files/text.hpp"
#include "formats/json/json_entry.hpp"
#include "formats/map_file.hpp"
#include "formats/map_rules.hpp"
#include "formats/queries/query_text.hpp"

namespace gridpath {
namespace {

constexpr int max_team_size = 1'000'000;

/// Returns the first cell on each of `count` lines of an agent or task file. The file starts with a
/// count, and its lines have cell numbers, counted row by row, between `separators`.
std::vector<Point> first_cells(const std::filesystem::path& path, std::size_t count, Extent map,
                               std::string_view separators) {
  InputFile input(path);
  LineReader lines(input);
  const auto next_number = [&](std::string_view what, std::size_t end) {
    const std::optional<std::string_view> line = next_query_line(lines);
    if (!line) {
      throw Error(concat("the file ends before ", what));
    }
    const auto number = parse_number<std::size_t>(line->substr(0, line->find_first_of(separators)));
    if (!number || *number >= end) {
      throw Error(concat("expected ", what, " below ", end, ", not ", quote(*line)));
    }
    return *number;
  };
  return locating_errors(lines.place(), [&] {
    if (const std::size_t listed = next_number("a count", UINT32_MAX); listed < count) {
      throw Error(concat("it lists ", listed, ", and teamSize is ", count));
    }
    std::vector<Point> cells;
    while (cells.size() < count) {
      cells.push_back(map.point_at(next_number("a cell's number", map.cell_count())));
    }
    return cells;
  });
}

LeagueInstance instance_of(const JsonEntry& root, ReadOptions options) {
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
  const std::vector<Point> starts = first_cells(named("agentFile"), team, extent, "");
  const std::vector<Point> goals = first_cells(named("taskFile"), team, extent, ",; \t");
  for (std::size_t agent = 0; agent < team; ++agent) {
    instance.rows.push_back({.id = agent, .query = {starts[agent], goals[agent]}});
  }
  std::vector<std::string>& notes = instance.found.map.notes;
  notes.push_back(file +
                  ": agent N goes to the first cell of task N, and those that share one "
                  "gather round it; turning, delays and later tasks are left out");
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

}  // namespace

bool is_league_instance(const std::filesystem::path& path) {
  std::error_code missing;
  return format_extension(path) == "json" && is_regular_file(path, missing) &&
         std::ranges::count(read_json_tree(path).children, "mapFile", &JsonTree::key) > 0;
}

LeagueInstance read_league_instance(const std::filesystem::path& path, ReadOptions options) {
  const JsonTree tree = read_json_tree(path);
  const std::string file = path.string();
  return locating_errors({file}, [&] { return instance_of({tree, "", file}, std::move(options)); });
}

std::vector<std::vector<Point>> read_mapf_solution(const std::filesystem::path& path,
                                                   std::size_t agents) {
  InputFile input(path);
  LineReader lines(input);
  std::vector<std::vector<Point>> paths(agents);
  locating_errors(lines.place(), [&] {
    while (const std::optional<std::string_view> line = next_query_line(lines)) {
      if (!paths.front().empty() || line->find('=') == std::string_view::npos) {
        read_tick(*line, paths);
      }
    }
  });
  if (paths.front().empty()) {
    throw FileError({input.name()},
                    "there are no ticks; write a line '0:(x,y),(x,y),...' for each");
  }
  return paths;
}

}  // namespace gridpath
