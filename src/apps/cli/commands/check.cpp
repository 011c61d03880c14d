#include <algorithm>
#include <memory>

#include "bench/plan.hpp"
#include "bench/verifier.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/check_result.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/output_file.hpp"
#include "formats/queries/map_lookup.hpp"

namespace gridpath::cli {
namespace {

namespace fs = std::filesystem;

struct CheckRequest {
  std::vector<fs::path> files;
  fs::path maps_folder;
  MapOptions map_options;
  std::optional<Format> format;
  fs::path output = "-";
};

std::optional<std::pair<double, double>> cost_range(const Grid& grid) {
  const auto [cheapest, dearest] = grid.costs().range();
  return grid.has_costs() ? std::optional(std::pair(cheapest, dearest)) : std::nullopt;
}

MapFacts check_map(const fs::path& path, MapOptions options) {
  options.read.needs_lengths = false;
  LoadedMap map = options.load(path);
  const Grid grid = std::exchange(map.grid, {});
  const std::vector<std::size_t> regions = region_sizes(grid, options.rules);
  return {.file = path.string(),
          .reading = std::move(map),
          .extent = grid.extent(),
          .free_cells = grid.free_count(),
          .costs = cost_range(grid),
          .regions = regions.size(),
          .largest_region = regions.empty() ? 0 : std::ranges::max(regions),
          .hash = hash_of(grid)};
}

ScenarioFacts check_scenario(const fs::path& path, const CheckRequest& request) {
  ScenarioFacts facts{.file = path.string()};
  for (const MapQueries& queries : read_scenario(path, request.map_options.read.legend)) {
    MapOptions options = request.map_options;
    options.load_for_scenarios();
    const FoundMap found = find_map(path, queries, request.maps_folder, options.read);
    options.take_rules_of_maps();
    std::ranges::for_each(found.map.notes, print_note);
    if (const std::optional<std::string> doubt = warn_of_misread_cells(found, queries)) {
      print_warning(*doubt);
    }
    facts.maps.push_back(found.path.string());
    facts.queries += queries.rows.size();
    facts.without_cost += std::ranges::count_if(
        queries.rows, [](const ScenarioRow& row) { return !listed_reference(row); });
    for (const RowFault& fault :
         find_faults(queries, found.map.grid, options.rules, found.map.water)) {
      (fault.is_on_water ? facts.on_water : facts.faults).push_back(fault);
    }
  }
  if (facts.queries == 0) {
    throw FileError({facts.file}, "there are no queries");
  }
  const auto line_of = [](const RowFault& fault) { return fault.row.line; };
  std::ranges::sort(facts.faults, {}, line_of);
  std::ranges::sort(facts.on_water, {}, line_of);
  return facts;
}

CheckResult check_file(const fs::path& path, const CheckRequest& request) {
  try {
    if (format_extension(path) == "scen") {
      return check_scenario(path, request);
    }
    return check_map(path, request.map_options);
  } catch (const Error& error) {
    print_error(error.what());
    return Unreadable{path.string(), error.what()};
  }
}

Exit exit_for(const CheckResult& result) {
  if (const auto* scenario = std::get_if<ScenarioFacts>(&result)) {
    return scenario->faults.empty() ? Exit::yes : Exit::no;
  }
  return std::holds_alternative<Unreadable>(result) ? Exit::failed : Exit::yes;
}

Exit check(CheckRequest& request) {
  request.map_options.load_for_scenarios();
  std::vector<CheckResult> results;
  Exit exit = Exit::yes;
  for (const fs::path& path : list_scenarios(request.files)) {
    exit = std::max(exit, exit_for(results.emplace_back(check_file(path, request))));
  }
  // After a failure no file is written, since -o might name an input map that was never reached.
  if (exit != Exit::failed || request.output == "-") {
    const bool json = output_format(request.format, request.output) == Format::json;
    write_file(request.output, json ? to_line(to_json(results, request.map_options.rules)) + '\n'
                                    : to_text(results));
  }
  return exit;
}

}  // namespace

Command check_command() {
  const auto request = std::make_shared<CheckRequest>();
  Command command{
      .name = "check",
      .summary = "Describe maps, and find faults in scenarios",
      .example = "gridpath check maps/ring.csv scenarios/caves.scen",
      .options = {required(paths_option("FILE", "FILE|FOLDER", request->files,
                                        "Maps, .scen files, or folders to search for .scen files")),
                  path_option("--maps", "DIR", request->maps_folder,
                              "Look for a scenario's maps here first"),
                  format_option(request->format),
                  output_option(request->output, extensions_of<Format>())},
      .run = [request](const Words&) { return check(*request); }};
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
