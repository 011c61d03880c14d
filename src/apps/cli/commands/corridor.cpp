#include <algorithm>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/answers.hpp"

namespace gridpath::cli {
namespace {

struct CorridorRequest {
  std::filesystem::path map;
  std::vector<Point> from;
  std::vector<Point> to;
  std::filesystem::path starts;
  std::filesystem::path goals;
  double max_cost = wall;
  MapOptions map_options;
  FrameOptions world;
  std::optional<GridFormat> format;
  std::filesystem::path output = "-";
};

Exit make_corridor(CorridorRequest& request) {
  const GridFormat format = output_format(request.format, request.output);
  require_one_stdin({request.map_options.file_of(request.map), request.starts, request.goals});
  auto [map, context] = request.world.load(request.map_options, request.map);
  const Coordinates& coordinates = context.coordinates;
  const std::optional<RasterWriter> raster = raster_writer_for(format, map);
  add_points(request.from, request.starts, map, coordinates.frame);
  add_points(request.to, request.goals, map, coordinates.frame);
  if (request.from.empty() || request.to.empty()) {
    throw Error(
        "give starts, with --from X,Y or --starts FILE, and goals, with --to X,Y or --goals FILE");
  }
  const Pathfinder pathfinder(map.grid.view(), "field", context.rules);
  map.grid = {};
  const Nanoseconds began = steady_now();
  CorridorAnswer answer{request.from, request.to, coordinates.cost(request.max_cost),
                        pathfinder.corridor(request.from, request.to, request.max_cost),
                        steady_now() - began};
  for (double& cost : answer.costs) {
    cost = coordinates.cost(cost);
  }
  if (raster) {
    raster->write(request.output, [&](int y, std::span<double> row) {
      std::copy_n(&answer.costs[y * row.size()], row.size(), row.begin());
    });
  } else {
    const bool is_too_large = is_too_large_to_show(context.extent, format, request.output);
    if (is_too_large) {
      print_note("the costs are too many to show; give a --format or -o FILE");
    }
    OutputFile file(request.output, OutputFile::Mode::whole);
    write_corridor(context, answer, format, !is_too_large, file);
    file.finish();
  }
  note_blocked(context, pathfinder, request.from, "start");
  note_blocked(context, pathfinder, request.to, "goal");
  if (std::ranges::min(answer.costs) == wall) {
    print_note(request.max_cost < wall ? "no path is as cheap as --max-cost" : "there is no path");
    return Exit::no;
  }
  return Exit::yes;
}

}  // namespace

Command corridor_command() {
  const auto request = std::make_shared<CorridorRequest>();
  Command command{.name = "corridor",
                  .summary = "Find the cost of the cheapest path through each cell",
                  .example = "gridpath corridor maps/ring.csv --from 0,0 --to 4,4",
                  .run = [request](const Words&) { return make_corridor(*request); }};
  command.add({
      map_or_ground_option(request->map),
      points_option("--from", request->from, "A start; repeats, for the nearest of several"),
      path_option("--starts", "FILE", request->starts, "Starts, one 'x y' a line, or GeoJSON"),
      points_option("--to", request->to, "A goal; repeats"),
      path_option("--goals", "FILE", request->goals, "Goals, one 'x y' a line, or GeoJSON"),
      number_option("--max-cost", request->max_cost, "Leave out the cells whose paths cost more",
                    0),
      format_option(request->format),
      output_option(request->output, extensions_of<GridFormat>()),
  });
  command.add(request->map_options.options());
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
