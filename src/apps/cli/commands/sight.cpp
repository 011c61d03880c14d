#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/answers.hpp"

namespace gridpath::cli {
namespace {

struct SightRequest {
  std::filesystem::path map;
  std::optional<Point> from;
  std::optional<Point> to;
  MapOptions map_options;
  FrameOptions world;
  std::optional<Format> format;
  std::filesystem::path output = "-";
};

Exit test_sight(SightRequest& request) {
  // Oblong cells do not affect line of sight, unless world units or a unit's radius are in use.
  request.map_options.read.needs_lengths =
      request.world.is_world() || has_radius(request.map_options.rules);
  const auto [map, context] = request.world.load(request.map_options, request.map);
  const Query ends{request.from.value_or(Point{}), request.to.value_or(Point{})};
  const std::optional<Point> first_wall =
      Pathfinder(map.grid.view(), "field", context.rules).first_wall(ends.start, ends.goal);
  write_file(
      request.output,
      output_format(request.format, request.output) == Format::json
          ? sight_json(context, ends, first_wall)
          : labelled("map", context.describe_map()) + labelled("clear", first_wall ? "no" : "yes") +
                (first_wall ? labelled("wall", point_text(context.coordinates.cell(*first_wall)))
                            : ""));
  return first_wall ? Exit::no : Exit::yes;
}

}  // namespace

Command sight_command() {
  const auto request = std::make_shared<SightRequest>();
  Command command{.name = "sight",
                  .summary = "Tell whether a straight line is free, and the first wall on it",
                  .example = "gridpath sight maps/ring.csv --from 0,0 --to 4,0",
                  .run = [request](const Words&) { return test_sight(*request); }};
  command.add({
      required(path_option("MAP", "FILE", request->map, "The map; - is stdin")),
      required(point_option("--from", request->from, "The cell that looks")),
      required(point_option("--to", request->to, "The cell that is looked at")),
      format_option(request->format),
      output_option(request->output, extensions_of<Format>()),
  });
  command.add(request->map_options.options_without_heights("a line of sight"));
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
