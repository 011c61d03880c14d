#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/path_features.hpp"

namespace gridpath::cli {
namespace {

enum class MatrixFormat : std::uint8_t { text, json, csv, npy, geojson };

constexpr auto names_of(MatrixFormat) {
  return std::to_array<std::string_view>({"text", "json", "csv", "npy", "geojson"});
}

struct MatrixRequest {
  std::filesystem::path map;
  std::filesystem::path points;
  std::filesystem::path targets;
  SearchOptions search;
  std::size_t threads = 0;
  MapOptions map_options;
  FrameOptions world;
  std::optional<MatrixFormat> format;
  std::filesystem::path output = "-";
};

/// Returns `hub` if it was chosen, or else "field", since no other index speeds up a cost matrix.
std::string algorithm_for(MatrixRequest& request, const Grid& grid) {
  const Rules rules = request.map_options.rules;
  const Words& chosen = request.search.chosen(rules);
  if (chosen.size() > 1) {
    throw Error("a matrix takes one algorithm");
  }
  const std::string_view name = describe_algorithm(chosen.front(), rules).name;
  if (name == "hub") {
    return chosen.front();
  }
  if (name != "auto" && name != "field") {
    static_cast<void>(
        Pathfinder(grid.view(), chosen.front(), rules, {.is_lazy = true, .spell = spell_as_flag}));
    print_note(
        "a matrix is read from the labels of hub, or else from fields; its costs are the shortest "
        "on the grid");
  }
  return "field";
}

Exit make_matrix(MatrixRequest& request) {
  const MatrixFormat format = output_format(request.format, request.output);
  require_one_stdin({request.map_options.file_of(request.map), request.points, request.targets});
  const auto [map, context] = request.world.load(request.map_options, request.map);
  const Grid& grid = map.grid;
  const std::vector<Point> from = read_points(request.points, map, context.coordinates.frame);
  std::vector<Point> targets;
  add_points(targets, request.targets, map, context.coordinates.frame);
  const std::vector<Point>& to = targets.empty() ? from : targets;
  ProgressBar bar("matrix");
  const auto on_progress = [&bar](double fraction) {
    bar.show(fraction);
    return true;
  };
  const Pathfinder pathfinder(grid.view(), algorithm_for(request, grid), context.rules,
                              {.cache = request.search.cache,
                               .on_progress = on_progress,
                               .on_warning = print_warning,
                               .workers = {request.threads},
                               .is_lazy = true,
                               .spell = spell_as_flag});
  OutputFile file(request.output, OutputFile::Mode::whole);
  if (const std::optional<GridFormat> table = from_name<GridFormat>(name_of(format))) {
    write_matrix(context, pathfinder, from, to, *table, file);
  } else {
    write_matrix_paths(context, pathfinder, from, to, file);
    clear_status();
  }
  file.finish();
  note_blocked(context, pathfinder, from, "point");
  if (!request.targets.empty()) {
    note_blocked(context, pathfinder, to, "target");
  }
  return Exit::yes;
}

}  // namespace

Command matrix_command() {
  const auto request = std::make_shared<MatrixRequest>();
  Command command{
      .name = "matrix",
      .summary = "Find the cost between every pair of some cells",
      .example = "gridpath matrix maps/caves.map --points scenarios/caves.points -a hub",
      .run = [request](const Words&) { return make_matrix(*request); }};
  Option algorithm = request->search.algorithm_option();
  algorithm.help = "hub to read the costs from its labels (default: from fields)";
  command.add({
      map_or_ground_option(request->map),
      required(path_option("--points", "FILE", request->points,
                           "The rows' cells, one 'x y' a line, or GeoJSON")),
      path_option("--targets", "FILE", request->targets, "The columns' cells (default: the same)"),
      algorithm,
      request->search.cache_option(),
      number_option("--threads", request->threads,
                    "For fields, and to build an index (default: all cores)", 1, 1024),
      format_option(request->format),
      output_option(request->output, extensions_of<MatrixFormat>()),
  });
  command.add(request->map_options.options());
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
