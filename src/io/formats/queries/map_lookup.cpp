#include "formats/queries/map_lookup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/file_registry.hpp"
#include "files/text.hpp"
#include "formats/heights_file.hpp"
#include "formats/map_file.hpp"
#include "formats/map_rules.hpp"
#include "grid/grid.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> candidates(const fs::path& scenario, std::string map_name,
                                 const fs::path& maps_folder) {
  std::ranges::replace(map_name, '\\', '/');
  const fs::path written = map_name;
  const fs::path name = written.filename();
  const fs::path folder = scenario.parent_path();
  const std::string family = family_of(scenario);

  std::vector<fs::path> paths;
  if (!maps_folder.empty()) {
    paths = {maps_folder / name, maps_folder / family / name, maps_folder / written};
  }
  paths.insert(paths.end(),
               {folder / name, folder / "../maps" / name, folder / "../../maps" / family / name});
  if (constexpr std::string_view suffix = "-scen"; family.ends_with(suffix)) {
    paths.push_back(folder / ".." / (family.substr(0, family.size() - suffix.size()) + "-map") /
                    name);
  }
  paths.insert(paths.end(), {folder / written, written});
  return paths;
}

/// Returns `path` without `..`, unless a symbolic link makes the shorter path another file.
fs::path tidy(const fs::path& path) {
  std::error_code missing;
  const fs::path shorter = path.lexically_normal();
  return fs::exists(path, missing) && !fs::equivalent(path, shorter, missing) ? path : shorter;
}

}  // namespace

FoundMap find_map(const fs::path& scenario, const MapQueries& queries, const fs::path& maps_folder,
                  const ReadOptions& options) {
  if (queries.script) {
    FoundMap first{.path = scenario, .map = {queries.script->first_map(queries.extent)}};
    if (!queries.script->note.empty()) {
      first.map.notes.push_back(fmt::format("{}: {}", scenario.string(), queries.script->note));
    }
    require_every_height(options.heights.get());
    fit_to_rules(first.map, scenario, options);
    return first;
  }
  std::vector<std::string> tried;
  bool has_other_size = false;
  for (const fs::path& candidate : candidates(scenario, queries.map_name, maps_folder)) {
    const fs::path path = tidy(as_stored(candidate));
    std::string attempt = path.string();
    if (std::error_code missing; fs::is_regular_file(path, missing)) {
      LoadedMap map = read_map(path, options);
      if (map.grid.extent() == queries.extent) {
        fit_to_rules(map, path, options);
        return {.path = path, .map = std::move(map)};
      }
      attempt += fmt::format(" (which is {}x{})", map.grid.width(), map.grid.height());
      has_other_size = true;
    }
    if (std::ranges::count(tried, attempt) == 0) {
      tried.push_back(attempt);
    }
  }
  constexpr std::string_view not_scaled =
      ". The format would have a map scaled to the scenario's size, which gridpath does not do";
  throw FileError(
      {scenario.string(), queries.rows.front().line},
      fmt::format("cannot find the {}x{} map {}; name its folder with --maps. Tried {}{}",
                  queries.extent.width, queries.extent.height, quote(queries.map_name),
                  fmt::join(tried, ", "), has_other_size ? not_scaled : ""));
}

std::optional<std::string> warn_of_misread_cells(const FoundMap& found, const MapQueries& queries) {
  const std::size_t blocked = std::ranges::count_if(queries.rows, [&](const ScenarioRow& row) {
    return !found.map.grid.is_free(row.query.start) || !found.map.grid.is_free(row.query.goal);
  });
  if (!found.map.cells || 2 * blocked <= queries.rows.size()) {
    return std::nullopt;
  }
  return fmt::format("{}: {} of {} queries have an end on a wall. {}", found.path.string(), blocked,
                     queries.rows.size(), describe_both_readings(*found.map.cells));
}

void require_explicit_cells(const std::string& warning, const MapQueries& queries,
                            const ReadOptions& options) {
  const auto lists_cost = [](const ScenarioRow& row) { return row.cost > 0; };
  if (!options.cells && std::ranges::none_of(queries.rows, lists_cost)) {
    throw Error(warning + ". No listed cost can tell which is meant, so give --cells");
  }
}

void register_unread_map(const fs::path& scenario, const MapQueries& queries,
                         const fs::path& maps_folder) {
  for (const fs::path& candidate : candidates(scenario, queries.map_name, maps_folder)) {
    if (std::error_code missing; fs::exists(as_stored(candidate), missing)) {
      FileRegistry::register_input(as_stored(candidate));
    }
  }
}

std::string family_of(const fs::path& scenario) {
  return fs::absolute(scenario).lexically_normal().parent_path().filename().string();
}

}  // namespace gridpath
