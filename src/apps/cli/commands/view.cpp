#include <memory>
#include <optional>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "draw/viewer_page.hpp"
#include "files/output_file.hpp"
#include "formats/csv/csv_grid.hpp"
#include "viewer/live_page.hpp"
#include "viewer/private_address.hpp"
#include "viewer/server.hpp"
#include "viewer/tabs.hpp"

namespace gridpath::cli {
namespace {

struct ViewRequest {
  std::filesystem::path map;
  MapOptions map_options;
  FrameOptions world;
  SearchOptions search;
  std::optional<Point> from;
  std::vector<Point> to;
  int port = 0;
  bool skips_browser = false;
};

Exit run_view(ViewRequest& request) {
  auto [loaded, context] = request.world.load(request.map_options, request.map);
  const Rules rules = context.rules;
  const Words& algorithms = request.search.chosen(rules);
  require_few_algorithms(algorithms);
  const ViewedMap map{request.map,
                      request.map_options,
                      algorithms,
                      std::move(loaded.grid),
                      context.coordinates,
                      loaded.frame ? csv_place_lines(*loaded.frame, loaded.raster.projection) : ""};
  require_viewable(map.grid.extent());
  const std::string page = live_page(map, first_ends(map.grid, rules, request.from, request.to));
  TabManager tabs(map);
  keep_stdout_private();
  serve_viewer(page, tabs, request.port, [&](const std::string& address) {
    write_file("-", address + '\n');
    print_note("the viewer is at that address until Ctrl-C");
    if (!request.skips_browser) {
      open_browser(address);
    }
  });
  return Exit::yes;
}

}  // namespace

Command view_command() {
  const auto request = std::make_shared<ViewRequest>();
  Command command{.name = "view",
                  .summary = "Try a map in the browser: drag the ends, paint it, race algorithms",
                  .example = "gridpath view maps/rooms.map -a astar,jps",
                  .run = [request](const Words&) { return run_view(*request); }};
  command.add({
      required(path_option("MAP", "FILE", request->map, "The map; - is stdin")),
      point_option("--from", request->from, "The first start (default: far from the goal)"),
      points_option("--to", request->to, "The first goal (default: far from the start); repeats"),
      request->search.algorithm_option(),
      number_option("--port", request->port, "The port on 127.0.0.1 (default: a free one)", 0,
                    65535),
      flag_option("--no-open", request->skips_browser, "Only print the address"),
  });
  command.add(request->map_options.options());
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
