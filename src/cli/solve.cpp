#include <memory>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_options.hpp"
#include "cli/picture_output.hpp"
#include "cli/search_options.hpp"
#include "cli/search_pictures.hpp"
#include "cli/solve_result.hpp"
#include "cli/solver_set.hpp"
#include "cli/values.hpp"
#include "gridpath/algorithms/algorithm.hpp"
#include "gridpath/bench/replay.hpp"
#include "gridpath/draw/scene.hpp"
#include "gridpath/formats/line_reader.hpp"
#include "gridpath/formats/query_text.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/grid/why_no_path.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/output_file.hpp"

namespace gridpath::cli {
namespace {

struct SolveRequest {
  std::filesystem::path map;
  std::optional<Point> from;
  std::optional<Point> to;
  std::filesystem::path queries;
  MapOptions map_options;
  SearchOptions search;
  SolveSettings settings;
  SearchPictures pictures;
  std::optional<Format> format;
  std::filesystem::path output = "-";
};

Scene scene_of(const SolveRequest& request, const SolverSet& solvers, Query query) {
  Words options = request.map_options.to_words();
  for (const std::string& list : request.search.algorithms) {
    options.insert(options.end(), {"-a", list});
  }
  std::ranges::copy(request.search.to_words(), std::back_inserter(options));
  return {.title = request.settings.map_name,
          .grid = &solvers.grid(),
          .query = query,
          .searches = solvers.drawn_searches(),
          .solve_command = solve_command_for(request.map, options)};
}

Exit answer_one(const SolveRequest& request, SolverSet& solvers, Query query) {
  const std::span<SolveResult> results = solvers.answer(query);
  for (SolveResult& result : results) {
    if (result.answer.claim.status == Status::no_path && !result.fault) {
      result.reason = why_no_path(solvers.grid(), result.rules, query);
    }
  }
  const bool json = output_format(request.format, request.output) == Format::json;
  write_file(request.output, json ? to_line(to_json(results)) + '\n' : to_text(results));
  SearchPictures pictures = request.pictures;
  if (!json && request.output == "-" && !pictures.are_wanted() &&
      fits_terminal(solvers.grid().extent())) {
    pictures.picture = "-";
  }
  if (pictures.are_wanted()) {
    pictures.write(scene_of(request, solvers, query));
  }
  if (const SolveResult& first = results.front(); is_blocked(first.answer.claim.status)) {
    print_note(first.reason.value_or(""));
  }
  const bool all_found = std::ranges::all_of(results, [](const SolveResult& result) {
    return result.answer.claim.status == Status::found && !result.fault;
  });
  return all_found ? Exit::yes : Exit::no;
}

Exit answer_lines(const SolveRequest& request, SolverSet& solvers) {
  InputFile input(request.queries);
  solvers.warm_up();
  LineReader lines(input);
  std::optional<std::string_view> line = next_query_line(lines);
  if (!line) {
    throw Error({lines.place().file}, "there are no queries; write one 'sx sy gx gy' a line");
  }
  // Unless queries arrive one by one, nobody waits for the answers, and an old file can stay.
  const bool replaces_file = std::filesystem::is_regular_file(request.queries) &&
                             std::filesystem::is_regular_file(request.output);
  OutputFile output(request.output,
                    replaces_file ? OutputFile::Mode::whole : OutputFile::Mode::stream);
  Exit exit = Exit::yes;
  for (; line; line = next_query_line(lines)) {
    Json record;
    try {
      const std::span<const SolveResult> results = solvers.answer(parse_query(*line));
      record = to_json(results);
      if (std::ranges::any_of(results,
                              [](const SolveResult& result) { return result.fault.has_value(); })) {
        exit = std::max(exit, Exit::no);
      }
    } catch (const Error& error) {
      record = {{"schema", schema_version}, {"line", lines.place().line}, {"error", error.what()}};
      print_error(Error(lines.place(), error.what()).what());
      exit = Exit::failed;
    }
    output.write(to_line(record) + '\n');
    output.flush();
  }
  output.finish();
  return exit;
}

void check_usage(const SolveRequest& request) {
  const bool has_points = request.from && request.to;
  if (request.queries.empty() ? !has_points : request.from || request.to) {
    throw Error("give either --from X,Y and --to X,Y, or --queries FILE");
  }
  if (!request.queries.empty() && request.format == Format::text) {
    throw Error("--queries answers in JSON lines, so it cannot take --format text");
  }
  if (request.map == "-" && request.queries == "-") {
    throw Error("the map and the queries cannot both come from stdin");
  }
  if (!request.queries.empty() && request.pictures.are_wanted()) {
    throw Error("--draw and --trace show one query; give --from and --to in place of --queries");
  }
  request.pictures.check_names(request.output, output_format(request.format, request.output));
}

std::vector<Choice> choices_for(const SolveRequest& request) {
  const QuerySettings& query = request.settings.query;
  std::vector<Choice> choices = request.search.choices(request.map_options.rules);
  for (Choice& choice : choices) {
    choice.require_if(query.slice != Solver::unlimited, Feature::slice, "--slice");
    choice.require_if(query.max_expanded != Solver::unlimited, Feature::slice, "--max-expanded");
    choice.require_if(query.aim == Aim::nearest, Feature::partial, "--partial");
    choice.require_if(!request.pictures.trace.empty(), Feature::trace, "--trace");
  }
  if (choices.size() > 1 && !request.pictures.trace.empty()) {
    throw Error("a trace holds one search; choose one algorithm, or compare several with --draw");
  }
  return choices;
}

Exit solve(SolveRequest& request) {
  check_usage(request);
  SolveSettings& settings = request.settings;
  settings.map_name = request.map.filename().string();
  settings.rules = request.map_options.rules;
  settings.cache = request.search.cache;
  request.search.apply_to(settings.query);
  const std::vector<Choice> choices = choices_for(request);
  SolverSet solvers(settings, choices, request.map_options.load(request.map));
  return request.from && request.to ? answer_one(request, solvers, {*request.from, *request.to})
                                    : answer_lines(request, solvers);
}

std::vector<Option> occupancy_options(Occupancy& occupancy) {
  const auto reserve = [&occupancy](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
      throw Error(fmt::format("expected X,Y=NAME such as 3,4=guard, not {}", quote(text)));
    }
    occupancy.reserve(parse_point(text.substr(0, equals)), text.substr(equals + 1));
  };
  return {{.names = "--occupied",
           .value = "X,Y",
           .help = "Another unit stands here; repeats",
           .set = [&occupancy](const std::string& text) { occupancy.occupy(parse_point(text)); },
           .repeats = true},
          {.names = "--reserved",
           .value = "X,Y=NAME",
           .help = "Only NAME may enter here; repeats",
           .set = reserve,
           .repeats = true},
          {"--as", "NAME", "The unit that asks",
           [&occupancy](const std::string& name) { occupancy.act_as(name); }}};
}

Option point_option(std::string name, std::optional<Point>& target, std::string help) {
  return {std::move(name), "X,Y", std::move(help),
          [&target](const std::string& text) { target = parse_point(text); }};
}

}  // namespace

Command solve_command() {
  const auto request = std::make_shared<SolveRequest>();
  QuerySettings& query = request->settings.query;
  Command command{.name = "solve",
                  .summary = "Find a path on a map",
                  .example = "gridpath solve maps/ring.csv --from 0,0 --to 4,4 --format json",
                  .run = [request](const Words&) { return solve(*request); }};
  command.add({
      required(path_option("MAP", "FILE", request->map, "The map; - is stdin")),
      point_option("--from", request->from, "The start: column and row, from 0,0 at the top left"),
      point_option("--to", request->to, "The goal"),
      path_option("--queries", "FILE", request->queries,
                  "Answer each 'sx sy gx gy' line at once with a JSON line; - is stdin"),
  });
  command.add(request->search.options());
  command.add({
      number_option("--slice", query.slice, "Search in slices of N expansions, as over frames", 1,
                    Solver::unlimited - 1),
      number_option("--max-expanded", query.max_expanded, "Give up after N expansions", 0,
                    Solver::unlimited - 1),
      {"--partial", "", "Short of the goal, give the path to the nearest cell",
       [&query](const std::string&) { query.aim = Aim::nearest; }},
      flag_option("--check", request->settings.checks_promise,
                  "Hold the answer to its promise, by a slow reference search"),
      number_option("--fail-above", request->settings.fail_above,
                    "A path that costs more is a fault", 0),
      format_option(request->format),
      output_option(request->output),
  });
  command.add(request->pictures.options());
  command.add(occupancy_options(request->settings.occupancy));
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
