#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_options.hpp"
#include "cli/progress_bar.hpp"
#include "cli/search_options.hpp"
#include "cli/solve_result.hpp"
#include "cli/values.hpp"
#include "gridpath/formats/line_reader.hpp"
#include "gridpath/formats/query_text.hpp"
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
  std::optional<std::uint64_t> slice;
  std::optional<Format> format;
  std::filesystem::path output = "-";
};

/// The chosen algorithms, prepared for the map.
class Solvers {
 public:
  Solvers(const SolveRequest& request, const std::vector<Choice>& choices, const LoadedMap& map)
      : rules_(map.grid, request.map_options.rules) {
    for (const Choice& choice : choices) {
      ProgressBar bar(choice.label());
      const PrepareOptions options{.cache = request.search.cache,
                                   .on_progress = [&](double fraction) { bar.show(fraction); },
                                   .on_warning = print_warning};
      const Nanoseconds began = steady_now();
      Prepared prepared = choice.prepare(map.grid, options);
      results_.push_back({.map = request.map.filename().string(),
                          .cells = map.cells,
                          .rules = rules_.rules(),
                          .algorithm = choice.label(),
                          .resolved = prepared.resolved,
                          .prepare_ns = steady_now() - began,
                          .cached = prepared.cached,
                          .settings = {.output = request.search.path,
                                       .slice = request.slice.value_or(Solver::unlimited)}});
      solvers_.push_back(prepared.index->make_solver());
      indexes_.push_back(std::move(prepared.index));
    }
  }

  /// Each algorithm's checked answer, valid until the next query.
  std::span<const SolveResult> answer(Query query) {
    for (std::size_t index = 0; index < results_.size(); ++index) {
      SolveResult& result = results_[index];
      result.query = query;
      result.answer = run_timed(*solvers_[index], query, result.settings);
      result.fault = check_path(rules_, query, result.answer.claim, result.answer.path,
                                form_of(result.settings.output));
      if (result.fault) {
        print_finding("wrong", fmt::format("{}: {}", result.algorithm, *result.fault));
      }
    }
    return results_;
  }

 private:
  StepRules rules_;
  std::vector<std::unique_ptr<Index>> indexes_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::vector<SolveResult> results_;
};

Exit answer_one(const SolveRequest& request, Solvers& solvers, Query query) {
  const std::span<const SolveResult> results = solvers.answer(query);
  const bool json = output_format(request.format, request.output) == Format::json;
  write_file(request.output, json ? to_line(to_json(results)) + '\n' : to_text(results));
  if (const std::optional<std::string> reason = explain_blocked_end(results.front())) {
    print_note(*reason);
  }
  const bool all_found = std::ranges::all_of(results, [](const SolveResult& result) {
    return result.answer.claim.status == Status::found && !result.fault;
  });
  return all_found ? Exit::yes : Exit::no;
}

Exit answer_lines(const SolveRequest& request, Solvers& solvers) {
  InputFile input(request.queries);
  LineReader lines(input);
  std::optional<std::string_view> line = next_query_line(lines);
  if (!line) {
    throw Error({lines.place().file}, "there are no queries; write one 'sx sy gx gy' a line");
  }
  OutputFile output(request.output, OutputFile::Mode::stream);
  Exit exit = Exit::yes;
  for (; line; line = next_query_line(lines)) {
    Json record;
    try {
      record = to_json(solvers.answer(parse_query(*line)));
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

void check_usage(const SolveRequest& request, const std::vector<Choice>& choices) {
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
  refuse_to_overwrite(request.map, request.output);
  refuse_to_overwrite(request.queries, request.output);
  for (const Choice& choice : choices) {
    if (request.slice) {
      choice.require(Feature::slice);
    }
  }
}

Exit solve(const SolveRequest& request) {
  const std::vector<Choice> choices = request.search.choices(request.map_options.rules);
  check_usage(request, choices);
  const LoadedMap map = request.map_options.load(request.map);
  if (request.from && request.to) {
    const Query query{*request.from, *request.to};
    require_inside(map.grid.extent(), query);  // Before an index is built in vain.
    Solvers solvers(request, choices, map);
    return answer_one(request, solvers, query);
  }
  Solvers solvers(request, choices, map);
  return answer_lines(request, solvers);
}

Option point_option(std::string name, std::optional<Point>& target, std::string help) {
  return {std::move(name), "X,Y", std::move(help),
          [&target](const std::string& text) { target = parse_point(text); }};
}

}  // namespace

Command solve_command() {
  const auto request = std::make_shared<SolveRequest>();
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
      number_option("--slice", request->slice, "Search in slices of N expansions, as over frames",
                    1, Solver::unlimited - 1),
      format_option(request->format),
      output_option(request->output),
  });
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
