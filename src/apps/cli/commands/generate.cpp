#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"
#include "formats/heights_file.hpp"
#include "formats/links_file.hpp"
#include "formats/map_file.hpp"
#include "formats/queries/map_lookup.hpp"
#include "formats/queries/patch_file.hpp"
#include "formats/queries/scenario.hpp"
#include "generate/dynamic_scenario.hpp"
#include "generate/links.hpp"
#include "generate/maps.hpp"
#include "generate/queries.hpp"
#include "grid/grid.hpp"

namespace gridpath::cli {
namespace {

namespace fs = std::filesystem;

struct MapRequest {
  MapRecipe recipe;
  std::optional<MapFormat> format;
  fs::path output = "-";
};

Exit make_map(const MapRequest& request) {
  const std::optional<MapFormat> format =
      request.format ? request.format : format_of(request.output);
  if (!format && request.output.has_extension()) {
    throw FileError(
        {request.output.string()},
        "the extension names no map format; use .map, .csv, .json or .png, or give --map-format");
  }
  const MapFormat usual =
      request.recipe.kind == MapKind::terrain ? MapFormat::csv : MapFormat::movingai;
  write_map({generate_map(request.recipe)}, format.value_or(usual), request.output);
  return Exit::yes;
}

Command map_command() {
  const auto request = std::make_shared<MapRequest>();
  MapRecipe& recipe = request->recipe;
  return {
      .name = "map",
      .summary = "Make a map",
      .example =
          "gridpath generate map --kind caves --width 256 --height 128 --seed 7 -o caves.map",
      .options = {named_option("--kind", recipe.kind, "Default random"),
                  number_option("--width", recipe.extent.width, "Default 256", 1, max_side),
                  number_option("--height", recipe.extent.height, "Default 256", 1, max_side),
                  number_option("--density", recipe.density,
                                "The share of walls in a random map (default 0.2)", 0, 1),
                  number_option("--scale", recipe.scale,
                                "The size of a corridor (default 4), room (15), cave or hill (48)",
                                1, max_side),
                  seed_option(recipe.seed),
                  map_format_option("--map-format", request->format, "Where no extension names it"),
                  output_option(request->output, map_extensions())},
      .run = [request](const Words&) { return make_map(*request); }};
}

struct QueriesRequest {
  fs::path map;
  MapOptions map_options;
  std::size_t count = 100;
  std::optional<std::size_t> patches;
  std::optional<int> patch_size;
  std::uint64_t seed = 1;
  fs::path output = "-";
};

/// Returns the map's path relative to the scenario, so that the two files can be moved together.
std::string map_name(const QueriesRequest& request) {
  const fs::path folder = fs::absolute(request.output).parent_path();
  return fs::absolute(request.map)
      .lexically_normal()
      .lexically_proximate(folder.lexically_normal())
      .generic_string();
}

/// Throws an `Error` if `bench` would find a different map for this scenario. That can happen
/// because maps are looked up by their bare file name first.
void require_own_map(const QueriesRequest& request, const MapQueries& queries) {
  if (request.output == "-" || !fs::is_regular_file(request.map)) {
    return;
  }
  const fs::path found = find_map(request.output, queries, {}, request.map_options.read).path;
  if (!fs::equivalent(found, request.map)) {
    throw Error(
        fmt::format("bench would take {} for this scenario's map; rename one of the two maps, or "
                    "write the scenario elsewhere",
                    found.string()));
  }
}

void write_static(const QueriesRequest& request, const Grid& grid,
                  decltype(&generate_queries) generate = generate_queries) {
  if (request.map == "-") {
    throw Error("a scenario has to name its map, so the map must be a file and not stdin");
  }
  const MapQueries queries{
      .map_name = map_name(request),
      .extent = grid.extent(),
      .rows = generate(grid, request.map_options.rules, request.count, request.seed)};
  require_own_map(request, queries);
  write_file(request.output, encode_scenario(queries));
}

void write_dynamic(const QueriesRequest& request, const Grid& grid, std::size_t patches) {
  if (format_extension(request.output) != "scen") {
    throw Error("--patches writes a patch file beside the scenario, so name that with -o X.scen");
  }
  require_every_height(request.map_options.read.heights.get());
  fs::path patch_file = request.output;
  (has_gzip_name(patch_file) ? patch_file.replace_extension() : patch_file)
      .replace_extension(".patch");
  FileRegistry::register_output(patch_file);
  MapQueries queries = generate_dynamic_scenario(
      grid, request.map_options.rules, {request.count, patches, request.patch_size, request.seed});
  queries.map_name = patch_file.filename().string();
  // The scenario and its patch file replace old files only once both are written.
  OutputFile scenario(request.output, OutputFile::Mode::whole);
  scenario.write(encode_dynamic_scenario(queries));
  scenario.flush();
  write_file(patch_file, encode_patches(*queries.script));
  scenario.finish();
}

void note_unrecorded_options(const Words& words, std::string_view command) {
  if (!words.empty()) {
    print_note(fmt::format("a scenario does not record its options, so give {} the same: {}",
                           command, shell_command(words)));
  }
}

Exit write_queries(QueriesRequest& request) {
  if (request.patch_size && !request.patches) {
    throw Error("--patch-size needs --patches N, the number of changes to the map");
  }
  MapOptions& options = request.map_options;
  const Grid grid = options.load(request.map).grid;
  request.patches ? write_dynamic(request, grid, *request.patches) : write_static(request, grid);
  // Patches hold the cells as they were read, so the options for reading must not apply again.
  note_unrecorded_options(request.patches ? options.rule_words() : options.to_words(), "bench");
  return Exit::yes;
}

Command queries_command() {
  constexpr std::size_t max_count = 100'000'000;
  const auto request = std::make_shared<QueriesRequest>();
  Command command{
      .name = "queries",
      .summary = "Make a bucketed scenario with exact costs",
      .example = "gridpath generate queries maps/caves.map --count 200 --seed 7 -o caves.scen",
      .options = {required(path_option("MAP", "FILE", request->map, "The map, in any format")),
                  number_option("--count", request->count, "Default 100", 1, max_count),
                  number_option("--patches", request->patches,
                                "Make it dynamic, with N changes of walls, and on terrain of costs",
                                0, max_count),
                  number_option(
                      "--patch-size", request->patch_size,
                      "Each change is N cells square (default: 8 on terrain, else a barrier)", 1,
                      max_side),
                  seed_option(request->seed), output_option(request->output, {"scen"})},
      .run = [request](const Words&) { return write_queries(*request); }};
  command.add(request->map_options.options());
  return command;
}

Command agents_command() {
  const auto request = std::make_shared<QueriesRequest>();
  Command command{
      .name = "agents",
      .summary = "Make a scenario for a crowd, with distinct starts and distinct goals",
      .example = "gridpath generate agents maps/town.map --count 150 --seed 7 -o crowd.scen",
      .options = {required(path_option("MAP", "FILE", request->map, "The map, in any format")),
                  number_option("--count", request->count, "Default 100", 1, 1'000'000),
                  seed_option(request->seed), output_option(request->output, {"scen"})},
      .run = [request](const Words&) {
        write_static(*request, request->map_options.load(request->map).grid, generate_agents);
        note_unrecorded_options(request->map_options.to_words(), "mapf or simulate");
        return Exit::yes;
      }};
  command.add(request->map_options.options());
  return command;
}

Command links_command() {
  const auto request = std::make_shared<QueriesRequest>();
  const auto recipe = std::make_shared<LinkRecipe>();
  Command command{
      .name = "links",
      .summary = "Make a file of random fences, one-way steps and portals",
      .example = "gridpath generate links maps/caves.map --fences 200 --portals 5 -o links.csv",
      .options = {required(path_option("MAP", "FILE", request->map, "The map, in any format")),
                  number_option("--fences", recipe->fences, "Edges that no step crosses", 0,
                                Links::most),
                  number_option("--one-way", recipe->one_way_steps,
                                "Edges that are crossed in one direction", 0, Links::most),
                  number_option("--portals", recipe->portals,
                                "Pairs of far cells that are joined both ways", 0, Links::most),
                  number_option("--portal-cost", recipe->portal_cost, "Default 1", 0,
                                max_link_cost),
                  seed_option(recipe->seed), output_option(request->output, {"csv"})},
      .run = [request, recipe](const Words&) {
        if (recipe->fences + recipe->one_way_steps + recipe->portals == 0) {
          throw Error("say how many links to make, with --fences, --one-way or --portals");
        }
        const Grid grid = request->map_options.load(request->map).grid;
        write_file(request->output,
                   encode_links(generate_links(grid, request->map_options.rules, *recipe)));
        return Exit::yes;
      }};
  command.add(request->map_options.options());
  return command;
}

}  // namespace

Command generate_command() {
  return {.name = "generate",
          .summary = "Make maps, scenarios and links",
          .example = "gridpath generate map --kind maze --width 64 --height 64 -o maze.map",
          .subcommands = {map_command(), queries_command(), agents_command(), links_command()}};
}

}  // namespace gridpath::cli
