#include <algorithm>
#include <fstream>
#include <iterator>
#include <memory>
#include <optional>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/commands/solve/query_pipe.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/options/frame_options.hpp"
#include "cli/options/map_options.hpp"
#include "cli/options/picture_options.hpp"
#include "cli/options/search_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output/picture_output.hpp"
#include "cli/output/solve_result.hpp"
#include "draw/scene.hpp"
#include "files/output_file.hpp"
#include "formats/queries/query_text.hpp"
#include "grid/point.hpp"

namespace gridpath::cli {
namespace {

struct SolveRequest {
  std::filesystem::path map;
  std::optional<Point> from;
  Itinerary itinerary;
  std::filesystem::path goals;
  std::filesystem::path queries;
  MapOptions map_options;
  FrameOptions world;
  SearchOptions search;
  SolveSettings settings;
  Occupancy occupancy;
  std::string unit;
  /// This holds the options that set `occupancy` and `unit`, as they were typed.
  Words occupancy_words;
  PictureOptions pictures;
  std::optional<SolveFormat> format;
  std::filesystem::path output = "-";
};

/// Returns the output format. A `.jsonl` file gets JSON, since a JSON result is a single line.
SolveFormat format_for(const SolveRequest& request) {
  const bool asks_for_lines = !request.format && format_extension(request.output) == "jsonl";
  return asks_for_lines ? SolveFormat::json : output_format(request.format, request.output);
}

/// Returns the options with which `solve` would repeat this search for another start and goal.
Words words_for_other_ends(const SolveRequest& request) {
  Words words;
  for (const std::string& list : request.search.algorithms) {
    words.insert(words.end(), {"-a", list});
  }
  std::ranges::copy(request.search.to_words(), std::back_inserter(words));
  std::ranges::copy(request.occupancy_words, std::back_inserter(words));
  const QueryOptions& asking = request.settings.asking;
  if (asking.partial) {
    words.emplace_back("--partial");
  }
  if (asking.leave_blocked) {
    words.emplace_back("--leave-blocked");
  }
  if (asking.max_expanded != UINT64_MAX) {
    words.push_back(fmt::format("--max-expanded={}", asking.max_expanded));
  }
  return words;
}

Scene scene_of(const SolveRequest& request, SolveSession& session,
               std::span<const SolveResult> results) {
  Scene scene{.title = request.map == "-" ? "stdin" : request.settings.map_name,
              .grid = &session.seen,
              .query = results.front().query,
              .stops = request.itinerary.via,
              .rules = request.settings.rules,
              .solve_command = page_command(request.map, request.map_options, session.bare_map(),
                                            words_for_other_ends(request))};
  std::ranges::transform(session.covered_cells, std::back_inserter(scene.taken), &CellCost::cell);
  std::ranges::remove_copy(request.itinerary.goals, std::back_inserter(scene.stops),
                           results.front().query.goal);
  for (std::size_t number = 0; number < results.size(); ++number) {
    scene.searches.push_back(session.runners[number].drawn(results[number]));
  }
  return scene;
}

Exit answer_one(const SolveRequest& request, SolveSession& session, Point start) {
  std::vector<SolveResult> results = session.answer(start, request.itinerary);
  for (std::size_t number = 0; number < results.size(); ++number) {
    if (results[number].answer.reported.status == Status::no_path && !results[number].fault) {
      results[number].reason = session.runners[number].reason();
    }
  }
  const SolveFormat format = format_for(request);
  write_file(request.output, format_results(results, format));
  PictureOptions pictures = request.pictures;
  if (format == SolveFormat::text && request.output == "-" && !pictures.are_wanted() &&
      fits_terminal(session.seen.extent())) {
    pictures.picture = "-";
  }
  if (pictures.are_wanted()) {
    pictures.write(scene_of(request, session, results));
  }
  if (const SolveResult& first = results.front(); is_blocked(first.answer.reported.status)) {
    print_note(first.reason);
  }
  const bool all_found = std::ranges::all_of(results, [](const SolveResult& result) {
    return result.answer.reported.status == Status::found && !result.fault;
  });
  return all_found ? Exit::yes : Exit::no;
}

void require_ends(const SolveRequest& request) {
  const bool has_goal = !request.itinerary.goals.empty() || !request.goals.empty();
  if (request.queries.empty() ? !request.from || !has_goal : request.from || has_goal) {
    throw Error("give either --from X,Y and --to X,Y, or --queries FILE");
  }
}

void require_line_of_points(const SolveRequest& request, SolveFormat format) {
  const PathOutput path = request.settings.query.output;
  if (path == PathOutput::none || path == PathOutput::directions) {
    throw Error(concat(name_of(format), " holds points; give --path cells or --path turns"));
  }
  if (format == SolveFormat::csv && request.search.algorithms.size() > 1) {
    throw Error("csv holds one path; choose one algorithm, or use --format geojson");
  }
}

void check_usage(const SolveRequest& request) {
  const SolveFormat format = format_for(request);
  const std::filesystem::path map_file = request.map_options.file_of(request.map);
  require_one_stdin({map_file, request.goals, request.map_options.links_file});
  if (!request.queries.empty() && request.format && format != SolveFormat::json) {
    throw Error(
        concat("--queries answers in JSON lines, so it cannot take --format ", name_of(format)));
  }
  if (!request.queries.empty()) {
    require_writable_format(request.output, {"jsonl", "json"});
  }
  if (request.queries.empty() && (format == SolveFormat::csv || format == SolveFormat::geojson)) {
    require_line_of_points(request, format);
  }
  if (request.settings.asking.leave_blocked && request.search.smooth) {
    throw Error("a path that leaves a wall cannot be smoothed; give --leave-blocked or --smooth");
  }
  if (map_file == "-" && request.queries == "-") {
    throw Error("the map and the queries cannot both come from stdin");
  }
  if (!request.queries.empty() && request.pictures.are_wanted()) {
    throw Error("--draw and --trace show one query; give --from and --to in place of --queries");
  }
  if (request.search.algorithms.size() > 1 && !request.pictures.trace.empty()) {
    throw Error("a trace holds one search; choose one algorithm, or compare several with --draw");
  }
  request.pictures.check_names(request.output,
                               format == SolveFormat::text ? Format::text : Format::json);
}

std::vector<Need> needs_of(const SolveRequest& request) {
  std::vector<Need> needs;
  const auto add_if = [&](bool is_needed, Feature feature, const char* flag) {
    if (is_needed) {
      needs.push_back({feature, flag});
    }
  };
  add_if(request.settings.slice.has_value(), Feature::slice, "--slice");
  add_if(request.settings.asking.max_expanded != UINT64_MAX, Feature::slice, "--max-expanded");
  add_if(request.settings.asking.partial, Feature::partial, "--partial");
  add_if(!request.pictures.trace.empty(), Feature::trace, "--trace");
  // A picture shows the search if it can, so "auto" should pick one that it can show.
  add_if(request.pictures.are_wanted() && request.search.algorithms == Words{"auto"},
         Feature::trace, "--draw");
  add_if(request.itinerary.within > 0, Feature::goals, "--within");
  add_if(request.itinerary.goals.size() > 1, Feature::goals, "several goals");
  return needs;
}

/// Returns the number of lines in a file of queries, or 0 for a pipe, which cannot be read twice.
std::size_t expected_queries(const std::filesystem::path& queries) {
  if (queries == "-" || !std::filesystem::is_regular_file(queries)) {
    return 0;
  }
  std::ifstream file(queries, std::ios::binary);
  return std::count(std::istreambuf_iterator<char>(file), {}, '\n');
}

Exit solve(SolveRequest& request) {
  SolveSettings& settings = request.settings;
  request.search.apply_to(settings.query);
  check_usage(request);
  auto [map, context] = request.world.load(request.map_options, request.map);
  require_ends(request);
  settings.coordinates = context.coordinates;
  settings.map_name = context.map;
  settings.rules = context.rules;
  settings.preparing = {.cache = request.search.cache,
                        .smooths = request.search.smooth,
                        .is_lazy = true,
                        .spell = spell_as_flag};
  settings.asking.occupancy = &request.occupancy;
  settings.asking.unit = request.unit;
  settings.asking.keeps_malformed_path = true;
  const Words& algorithms = request.search.chosen(settings.rules);
  add_points(request.itinerary.goals, request.goals, map, settings.coordinates.frame);
  settings.preparing.needs = needs_of(request);
  settings.preparing.expected_queries = expected_queries(request.queries);
  SolveSession session{&settings};
  for (const std::string& algorithm : algorithms) {
    session.runners.emplace_back(settings, algorithm, map);
  }
  session.seen = std::move(map.grid);
  return request.from ? answer_one(request, session, *request.from)
                      : answer_lines(request.queries, request.output, request.itinerary, session);
}

std::vector<Option> occupancy_options(Occupancy& occupancy, std::string& unit) {
  const auto reserve = [&occupancy](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
      throw Error(fmt::format("expected X,Y=NAME such as 3,4=guard, not {}", quote(text)));
    }
    occupancy.reserve(parse_point(text.substr(0, equals)), text.substr(equals + 1));
  };
  return {
      {.names = "--occupied",
       .value = "X,Y",
       .help = "Another unit stands here; repeats",
       .set = [&occupancy](const std::string& text) { occupancy.occupy(parse_point(text)); },
       .repeats = true},
      {.names = "--reserved",
       .value = "X,Y=NAME",
       .help = "Only NAME may enter here; repeats",
       .set = reserve,
       .repeats = true},
      {"--as", "NAME", "The unit that asks", [&unit](const std::string& name) { unit = name; }}};
}

}  // namespace

Command solve_command() {
  const auto request = std::make_shared<SolveRequest>();
  QueryOptions& asking = request->settings.asking;
  Command command{.name = "solve",
                  .summary = "Find a path on a map",
                  .example = "gridpath solve maps/ring.csv --from 0,0 --to 4,4 --format json",
                  .run = [request](const Words&) { return solve(*request); }};
  command.add({
      map_or_ground_option(request->map),
      point_option("--from", request->from, "The start: column and row, from 0,0 at the top left"),
      points_option("--to", request->itinerary.goals,
                    "The goal; repeats, for the cheapest to reach of several"),
      path_option("--goals", "FILE", request->goals, "Goals, one 'x y' a line, or GeoJSON"),
      number_option("--within", request->itinerary.within,
                    "End at most N cells from a goal, which may be a wall", 0),
      points_option("--via", request->itinerary.via,
                    "Pass this cell on the way; repeats, in order"),
      path_option("--queries", "FILE", request->queries,
                  "Answer each 'sx sy gx gy' or JSON line at once with a JSON line; - is stdin. "
                  R"(The line {"ask":"edit","rect":[1,0,2,2],"cost":"wall"} changes the map)"),
  });
  command.add(request->search.options());
  command.add({
      number_option("--slice", request->settings.slice,
                    "Search in slices of N expansions, as over frames", 1, UINT64_MAX - 1),
      number_option("--max-expanded", asking.max_expanded, "Give up after N expansions", 0,
                    UINT64_MAX - 1),
      flag_option("--partial", asking.partial,
                  "Short of the goal, give the path to the nearest cell"),
      flag_option("--leave-blocked", asking.leave_blocked,
                  "A path may start on a wall, and crosses as few wall cells as it can"),
      flag_option("--check", request->settings.checks_promise,
                  "Hold the answer to its promise, by a slow reference search"),
      number_option("--fail-above", request->settings.fail_above,
                    "A path that costs more is a fault", 0),
      format_option(request->format),
      output_option(request->output, {"txt", "json", "jsonl", "geojson", "csv"}),
  });
  command.add(request->pictures.options());
  command.add(
      noted_in(request->occupancy_words, occupancy_options(request->occupancy, request->unit)));
  command.add(request->map_options.options());
  request->world.attach_to(command);
  return command;
}

}  // namespace gridpath::cli
