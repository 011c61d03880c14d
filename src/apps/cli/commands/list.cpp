#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "files/output_file.hpp"
#include "gridpath/algorithms.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

namespace gridpath::cli {
namespace {

template <Named Enum>
std::vector<std::string_view> names(const std::vector<Enum>& values) {
  std::vector<std::string_view> result(values.size());
  std::ranges::transform(values, result.begin(), name_of<Enum>);
  return result;
}

/// Returns the names of the rules that an algorithm supports, except the basic ones about moves,
/// corners, step costs and unit size.
std::vector<std::string_view> further_rules(const Support& support) {
  constexpr auto basic = std::to_array<std::string_view>(
      {"moves", "corners", "unit_size", "step_cost", "unit_pays", "anchor"});
  std::vector<std::string_view> rules = support.rules;
  std::erase_if(rules, [&](std::string_view rule) { return std::ranges::count(basic, rule) > 0; });
  return rules;
}

Json describe(const AlgorithmInfo& algorithm) {
  Json moves = Json::array();
  for (const Moves rule : algorithm.support.moves) {
    moves.push_back(count_of(rule));
  }
  Json parameters = Json::array();
  for (const Parameter& parameter : algorithm.parameters) {
    parameters.push_back({{"name", parameter.name},
                          {"default", parameter.default_value},
                          {"summary", parameter.summary}});
  }
  return {{"name", algorithm.name},
          {"summary", algorithm.summary},
          {"quality", name_of(algorithm.promise.quality)},
          {"complete", algorithm.promise.complete},
          {"moves", moves},
          {"corners", names(algorithm.support.corners)},
          {"costs", algorithm.support.costs},
          {"step_costs",
           algorithm.support.costs ? Json(names(algorithm.support.step_costs)) : Json::array()},
          {"rules", further_rules(algorithm.support)},
          {"features", names(algorithm.features)},
          {"parameters", parameters}};
}

std::string catalog_json() {
  Json algorithms = Json::array();
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    algorithms.push_back(describe(algorithm));
  }
  return to_line({{"schema", schema_version}, {"algorithms", algorithms}}) + '\n';
}

std::string catalog_text() {
  Table algorithms{.header = {"algorithm", "moves", "corners", "costs", "turn cost", "links",
                              "goals", "summary"},
                   .name_columns = 8};
  Table parameters{.header = {"parameter", "default", "meaning"}, .name_columns = 3};
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    const Support& support = algorithm.support;
    algorithms.rows.push_back(
        {std::string(algorithm.name), fmt::format("{}", fmt::join(names(support.moves), ",")),
         fmt::format("{}", fmt::join(names(support.corners), ",")), support.costs ? "yes" : "no",
         support.turn_cost ? "yes" : "no",
         std::ranges::count(support.rules, "links") > 0 ? "yes" : "no",
         algorithm.has(Feature::goals) ? "yes" : "no", std::string(algorithm.summary)});
    for (const Parameter& parameter : algorithm.parameters) {
      parameters.rows.push_back({fmt::format("{}:{}", algorithm.name, parameter.name),
                                 std::string(parameter.default_value),
                                 std::string(parameter.summary)});
    }
  }
  parameters.rows.push_back({"ANY:name", "", "the label that results carry"});
  return to_text(algorithms) + '\n' + to_text(parameters);
}

struct ListOptions {
  std::optional<Format> format;
  std::filesystem::path output = "-";
};

}  // namespace

Command list_command() {
  const auto options = std::make_shared<ListOptions>();
  return {.name = "list",
          .summary = "List the algorithms, their promises and their parameters",
          .example = "gridpath list --format json",
          .options = {format_option(options->format),
                      output_option(options->output, extensions_of<Format>())},
          .run = [options](const Words&) {
            const bool json = output_format(options->format, options->output) == Format::json;
            write_file(options->output, json ? catalog_json() : catalog_text());
            return Exit::yes;
          }};
}

}  // namespace gridpath::cli
