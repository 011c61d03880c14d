#include <fmt/format.h>

#include <memory>

#include "cli/agents.hpp"
#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "cli/point_options.hpp"
#include "cli/values.hpp"
#include "gridpath/formats/mapf_solution.hpp"
#include "gridpath/report/json.hpp"
#include "gridpath/simulation/solution.hpp"

namespace gridpath::cli {
namespace {

struct ValidateRequest {
  std::filesystem::path scenario;
  std::size_t agents = 0;
  std::filesystem::path solution;
  std::filesystem::path maps_folder;
  MapOptions map_options;
  std::optional<Format> format;
  std::filesystem::path output = "-";
};

Exit validate(const ValidateRequest& request) {
  require_one_stdin({request.scenario, request.solution});
  const AgentScenario scenario(request.scenario, request.maps_folder, request.map_options.read);
  const World world = scenario.world_of(request.agents, request.map_options.rules);
  const auto [fault, run] =
      judge_solution(world, read_mapf_solution(request.solution, request.agents));
  const auto if_right = [is_right = !fault](auto figure) {
    return is_right ? Json(figure) : Json();
  };
  const Json json{{"schema", schema_version},
                  {"map", scenario.map().filename().string()},
                  {"rules", gridpath::to_json(request.map_options.rules)},
                  {"agents", request.agents},
                  {"verdict", fault ? "wrong" : "ok"},
                  {"reason", or_null(fault)},
                  {"sum_of_costs", if_right(run.sum_of_costs)},
                  {"lower_bound", if_right(run.lower_bound)},
                  {"makespan", if_right(run.makespan)}};
  const std::string text =
      fault ? labelled("verdict", "wrong") + labelled("reason", *fault)
            : labelled("verdict", "ok") +
                  labelled("cost", fmt::format("{:.10g}, over a lower bound of {:.10g}",
                                               run.sum_of_costs, run.lower_bound)) +
                  labelled("makespan", std::to_string(run.makespan));
  write_file(request.output, output_format(request.format, request.output) == Format::json
                                 ? to_line(json) + '\n'
                                 : text);
  return fault ? Exit::no : Exit::yes;
}

}  // namespace

Command validate_command() {
  const auto request = std::make_shared<ValidateRequest>();
  request->map_options.rules.moves = Moves::four;
  Command command{.name = "validate",
                  .summary = "Judge another program's multi-agent solution, and give its costs",
                  .example =
                      "gridpath simulate scenarios/rooms.scen --agents 5 --format mapf | gridpath "
                      "validate scenarios/rooms.scen --agents 5 --solution -",
                  .run = [request](const Words&) { return validate(*request); }};
  command.add({
      required(path_option("SCENARIO", "FILE", request->scenario,
                           "Its first rows are the agents, with 4 moves by default")),
      required(number_option("--agents", request->agents, "How many", 1)),
      required(path_option("--solution", "FILE", request->solution,
                           "A line 't:(x,y),(x,y),' for each tick; - is stdin")),
      path_option("--maps", "DIR", request->maps_folder, "Look for the scenario's map here first"),
      format_option(request->format),
      output_option(request->output),
  });
  command.add(request->map_options.options());
  return command;
}

}  // namespace gridpath::cli
