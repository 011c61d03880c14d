#include <algorithm>
#include <memory>

#include "bench/statistics.hpp"
#include "check/checker.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/picture_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/picture_output.hpp"

namespace gridpath::cli {
namespace {

struct FieldRequest {
  std::filesystem::path map;
  std::vector<Point> to;
  std::vector<Point> from;
  std::filesystem::path goals;
  std::filesystem::path starts;
  double max_cost = wall;
  std::optional<std::vector<FieldPart>> parts;
  std::size_t repeat = 1;
  bool is_checked = false;
  MapOptions map_options;
  FrameOptions world;
  std::filesystem::path picture;
  std::optional<GridFormat> format;
  std::filesystem::path output = "-";
};

Flow flow_of(const FieldRequest& request) {
  const bool has_goals = !request.to.empty() || !request.goals.empty();
  if (has_goals == (!request.from.empty() || !request.starts.empty())) {
    throw Error(
        "give either goals, with --to X,Y or --goals FILE, or starts, with --from X,Y or --starts "
        "FILE");
  }
  return has_goals ? Flow::to : Flow::from;
}

void check_outputs(const FieldRequest& request, GridFormat format) {
  const std::vector<FieldPart> parts = request.parts.value_or(std::vector{FieldPart::costs});
  if (format != GridFormat::text && format != GridFormat::json && parts.size() != 1) {
    throw Error(fmt::format("{} holds one table; --write one of {}, or use --format json",
                            name_of(format), listed(names_of(FieldPart{}))));
  }
  if ((format == GridFormat::asc || format == GridFormat::tif) &&
      parts.front() == FieldPart::directions) {
    throw Error(concat(name_of(format),
                       " holds numbers, and directions are words; write them as csv, npy or json"));
  }
  PictureOptions{request.picture}.check_names(
      request.output, format == GridFormat::text ? Format::text : Format::json);
}

/// Returns the tables to write. Without --write, text omits a table too large for a terminal.
std::vector<FieldPart> parts_to_write(const FieldRequest& request, GridFormat format, Extent map) {
  if (!request.parts && request.picture == "-" && format == GridFormat::text) {
    return {};
  }
  if (!request.parts && is_too_large_to_show(map, format, request.output)) {
    print_note("the costs are too many to show; give --write costs, a --format or -o FILE");
    return {};
  }
  std::vector<FieldPart> parts = request.parts.value_or(std::vector{FieldPart::costs});
  if (request.map_options.rules.turn_cost > 0 && std::ranges::count(parts, FieldPart::directions) >
                                                     std::ranges::count(parts, FieldPart::onward)) {
    print_note(
        "with --turn-cost, directions are first steps; --write onward tells where a unit under way "
        "goes straight on");
  }
  return parts;
}

Nanoseconds median_time(Field& field, const FieldAnswer& asked, std::size_t repeat) {
  std::vector<Nanoseconds> times(repeat);
  for (Nanoseconds& time : times) {
    const Nanoseconds began = steady_now();
    field.compute(asked.flow, asked.sources, asked.max_cost);
    time = steady_now() - began;
  }
  return median(std::span(times));
}

Exit make_field(FieldRequest& request) {
  const GridFormat format = output_format(request.format, request.output);
  check_outputs(request, format);
  require_one_stdin({request.map_options.file_of(request.map), request.goals, request.starts});
  auto [map, context] = request.world.load(request.map_options, request.map);
  const Grid& grid = map.grid;
  const std::optional<RasterWriter> raster = raster_writer_for(format, map);
  const Flow flow = flow_of(request);
  std::vector<Point>& sources = flow == Flow::to ? request.to : request.from;
  add_points(sources, flow == Flow::to ? request.goals : request.starts, map,
             context.coordinates.frame);

  const Pathfinder pathfinder(grid.view(), "field", context.rules);
  if (!request.is_checked && request.picture.empty()) {
    map.grid = {};  // A large raster then needs a third less memory.
  }
  Field field(pathfinder);
  FieldAnswer answer{flow, sources, request.max_cost, &field};
  answer.time = median_time(field, answer, request.repeat);
  if (request.is_checked) {
    answer.fault =
        check_field({grid, context.rules}, flow, sources, field.costs(), request.max_cost);
  }
  const std::vector<FieldPart> parts = parts_to_write(request, format, context.extent);
  if (raster) {
    write_field(context, field, parts.front(), *raster, request.output);
  } else {
    OutputFile file(request.output, OutputFile::Mode::whole);
    write_field(context, answer, parts, format, file);
    file.finish();
  }
  if (!request.picture.empty()) {
    write_picture(FieldScene{context.map, &grid, context.rules, &field, flow, sources},
                  request.picture);
  }
  note_blocked(context, pathfinder, sources, flow == Flow::to ? "goal" : "start");
  if (answer.fault) {
    print_finding("wrong", *answer.fault);
  } else if (request.is_checked) {
    print_note("the reference search agrees in every cell");
  }
  return answer.fault || field.reached() == 0 ? Exit::no : Exit::yes;
}

}  // namespace

Command field_command() {
  const auto request = std::make_shared<FieldRequest>();
  Command command{.name = "field",
                  .summary = "Find every cell's cost and direction to the nearest goal",
                  .example = "gridpath field maps/ring.csv --to 4,4 --write costs,directions",
                  .run = [request](const Words&) { return make_field(*request); }};
  command.add({
      map_or_ground_option(request->map),
      points_option("--to", request->to, "A goal; repeats"),
      path_option("--goals", "FILE", request->goals, "Goals, one 'x y' a line, or GeoJSON"),
      points_option("--from", request->from, "A start, for the costs from there; repeats"),
      path_option("--starts", "FILE", request->starts, "Starts, one 'x y' a line, or GeoJSON"),
      number_option("--max-cost", request->max_cost, "Reach no cell that costs more", 0),
      {.names = "--write",
       .value = "LIST",
       .help = "Any of costs (default), directions, nearest and onward, or none",
       .set = [&parts =
                   request->parts](const std::string& list) { parts = parse_field_parts(list); },
       .suggestions = {"costs", "directions", "nearest", "onward", "none"}},
      number_option("--repeat", request->repeat, "Make it N times, and give the median time", 1,
                    1'000'000),
      flag_option("--check", request->is_checked, "Hold every cell to a slow reference search"),
      path_option("--draw", "FILE", request->picture,
                  "A heat map: .svg, .png, .html, or - for the terminal"),
      format_option(request->format),
      output_option(request->output, extensions_of<GridFormat>()),
  });
  command.add(request->map_options.options());
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
