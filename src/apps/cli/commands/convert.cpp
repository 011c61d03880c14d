#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/values.hpp"
#include "files/file_error.hpp"
#include "files/output_file.hpp"
#include "formats/links_file.hpp"
#include "formats/map_file.hpp"
#include "formats/raster/raster_writer.hpp"

namespace gridpath::cli {
namespace {

struct ConvertRequest {
  std::filesystem::path input;
  std::filesystem::path output;
  std::optional<MapFormat> format;
  bool drop_costs = false;
  std::filesystem::path links_output;
  MapOptions map_options;
};

Grid without_costs(const Grid& grid) {
  Grid plain(grid.extent());
  for_each_point(grid.extent(), [&](Point point) {
    if (!grid.is_free(point)) {
      plain.set_cost(point, wall);
    }
  });
  return plain;
}

Exit convert(const ConvertRequest& request) {
  const Place output{request.output == "-" ? "stdout" : request.output.string()};
  const std::optional<MapFormat> format =
      request.format ? request.format : format_of(request.output);
  if (!format) {
    throw FileError(
        output, "no extension names the format; use .map, .csv, .json or .png, or give --format");
  }
  MapOptions options = request.map_options;
  options.read.needs_lengths = false;
  LoadedMap map = options.load(request.input);
  Grid& grid = map.grid;
  if (grid.has_costs() && request.drop_costs) {
    grid = without_costs(grid);
  }
  if (grid.has_costs() && can_be_written(*format) && !holds_costs(*format)) {
    throw FileError(output,
                    "this format cannot hold the map's terrain costs; write a .csv or .json, "
                    "or give --drop-costs to keep only the walls");
  }
  if (options.has_fences && request.links_output.empty()) {
    throw FileError(output, "a map cannot hold fences; write them with --write-links FILE");
  }
  write_map(map, *format, request.output);
  if (!request.links_output.empty()) {
    write_file(request.links_output,
               encode_links(options.rules.links == nullptr ? Links() : *options.rules.links));
  }
  if (!options.links_file.empty() && request.links_output.empty()) {
    print_note("a map cannot hold links, so it is read back with the same --links");
  }
  if (map.rules.topology != Topology::square) {
    print_note(concat("this format has no topology, so it is read back with --topology ",
                      name_of(options.rules.topology)));
  }
  if (const Rules lengths{.aspect = map.rules.aspect, .latitudes = map.rules.latitudes};
      has_true_lengths(lengths) && !is_gis_raster(*format)) {
    print_note("in this format the cells count as squares, unless it is read back with " +
               shell_command(rule_options(lengths)));
  }
  if (format == MapFormat::npy && grid.has_costs()) {
    print_note("the array holds costs, so it is read back with --cells costs");
  }
  return Exit::yes;
}

}  // namespace

Command convert_command() {
  const auto request = std::make_shared<ConvertRequest>();
  Command command{
      .name = "convert",
      .summary = "Write a map in another format",
      .example = "gridpath convert maps/caves.map caves.png",
      .options = {required(path_option("IN", "FILE", request->input, "The map; - is stdin")),
                  required(output_option(
                      request->output, map_extensions(), "OUT",
                      "A .map, .csv, .tsv, .json, .npy, .asc, .tif, .png or .pgm; - is stdout")),
                  map_format_option("--format", request->format,
                                    "Default: from the extension of OUT"),
                  flag_option("--drop-costs", request->drop_costs, "Make every free cell cost 1"),
                  output_option(request->links_output, {"csv"}, "--write-links",
                                "Write the fences of --thin, with any --links, as a .csv")},
      .run = [request](const Words&) { return convert(*request); }};
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
