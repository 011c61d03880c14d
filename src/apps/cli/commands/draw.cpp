#include <filesystem>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/command.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/picture_output.hpp"
#include "grid/grid.hpp"

namespace gridpath::cli {
namespace {

struct DrawRequest {
  std::filesystem::path map;
  MapOptions map_options;
  std::filesystem::path output = "-";
};

Exit draw(const DrawRequest& request) {
  require_picture_name(request.output);
  MapOptions options = request.map_options;
  options.read.needs_lengths = false;
  const Grid grid = options.load(request.map).grid;
  write_picture({.title = request.map.filename().string(),
                 .grid = &grid,
                 .rules = options.rules,
                 .solve_command = page_command(request.map, options, grid)},
                request.output);
  return Exit::yes;
}

}  // namespace

Command draw_command() {
  const auto request = std::make_shared<DrawRequest>();
  Command command{
      .name = "draw",
      .summary = "Make a picture of a map",
      .example = "gridpath draw maps/caves.map -o caves.svg",
      .options = {required(path_option("MAP", "FILE", request->map, "The map; - is stdin")),
                  output_option(request->output, {"svg", "png", "html"}, "-o,--output",
                                "An .svg, .png or .html file, or - for the terminal (default)")},
      .run = [request](const Words&) { return draw(*request); }};
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
