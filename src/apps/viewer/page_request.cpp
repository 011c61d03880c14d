#include "viewer/page_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "files/text.hpp"
#include "formats/common/rule_text.hpp"
#include "gridpath/error.hpp"
#include "report/json.hpp"

namespace gridpath::cli {
namespace {

constexpr std::size_t most_raced = 9;

Json parse_shallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 3) {
      throw Error("the request is nested too deeply");
    }
    return true;
  });
}

void require_list(const Json& list, std::size_t length, std::string_view shape) {
  if (!list.is_array() || list.size() != length) {
    throw Error(fmt::format("expected {}", shape));
  }
}

CellIndex whole_number_up_to(const Json& number, std::size_t most, std::string_view role) {
  if (!number.is_number_unsigned() || number.get<std::uint64_t>() > most) {
    throw Error(fmt::format("{} must be a whole number from 0 to {}", role, most));
  }
  return number.get<CellIndex>();
}

Point requested_cell(const Json& pair, Extent map) {
  require_list(pair, 2, "a cell as [x, y]");
  return {static_cast<int>(whole_number_up_to(pair[0], map.width - 1, "x")),
          static_cast<int>(whole_number_up_to(pair[1], map.height - 1, "y"))};
}

std::vector<Point> requested_goals(const Json& list, Extent map) {
  std::vector<Point> goals;
  for (const Json& goal : list.get_ref<const Json::array_t&>()) {
    goals.push_back(requested_cell(goal, map));
  }
  if (goals.empty()) {
    throw Error("expected at least one goal");
  }
  return goals;
}

Error malformed_request(const Json::exception& error) {
  return Error(fmt::format("the request is malformed: {}", error.what()));
}

/// Returns a request's edits. Runs may not overlap, so no request paints more cells than exist.
std::vector<PaintedRun> requested_edits(const Json& list, Extent map) {
  std::vector<PaintedRun> runs;
  for (const Json& run : list.get_ref<const Json::array_t&>()) {
    require_list(run, 3, "an edit as [first, count, cost]");
    const CellIndex first = whole_number_up_to(run[0], map.cell_count() - 1, "an edit's cell");
    if (!runs.empty() && first < runs.back().first + runs.back().count) {
      throw Error("edits must be in reading order, and may not overlap");
    }
    runs.push_back({first, whole_number_up_to(run[1], map.cell_count() - first, "an edit's count"),
                    run[2].is_null() ? wall : run[2].get<double>()});
  }
  return runs;
}

/// Returns a request's rules, read by the flags' own parsers so that page and command agree.
Rules requested_rules(const Json& values, const ViewedMap& map) {
  const Rules given = map.options.rules;
  Rules rules = given;
  std::map<std::string, const Rule*> menu;
  for (const Rule& rule : rule_table()) {
    if (is_in_menu(rule, given)) {
      menu[spell_as_flag(rule.name)] = &rule;
      parse_rule(rule, rule_text(rule, {}), rules);
    }
  }
  // Whether costs are seconds must be known before any is converted.
  Coordinates coordinates = map.coordinates;
  coordinates.costs_are_seconds = values.value("walk", "none") != "none";
  for (const auto& [name, value] : values.get_ref<const Json::object_t&>()) {
    if (!menu.contains("--" + name)) {
      throw Error(fmt::format("there is no rule {}", quote(name)));
    }
    try {
      const Rule& rule = *menu.at("--" + name);
      parse_rule(rule, coordinates.rule_in_cells(rule, value.get<std::string>()), rules);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", name, error.what()));
    }
  }
  return rules;
}

void require_offered(const std::string& algorithm, const ViewedMap& map) {
  const std::string_view name = std::string_view(algorithm).substr(0, algorithm.find(':'));
  if (std::ranges::count(map.algorithms, algorithm) == 0 &&
      std::ranges::count(built_in_algorithms(), name, &AlgorithmInfo::name) == 0) {
    throw Error(fmt::format(
        "{} is no built-in algorithm; a plugin must be named with -a when the viewer is started",
        quote(name)));
  }
}

}  // namespace

std::vector<AlgorithmInfo> built_in_algorithms() {
  std::vector<AlgorithmInfo> algorithms = list_algorithms();
  std::erase_if(algorithms, [](const AlgorithmInfo& entry) { return entry.name == "plugin"; });
  return algorithms;
}

bool is_in_menu(const Rule& rule, Rules given) {
  return rule.needs.empty() ||
         (rule.needs != rule.name && rule.name != "cell_size" && rule.applies_in(given));
}

bool is_plugin(const std::string& algorithm) { return algorithm.starts_with("plugin"); }

void require_few_algorithms(const Words& algorithms) {
  if (algorithms.size() > most_raced) {
    throw Error(
        fmt::format("the viewer races up to {} algorithms, not {}", most_raced, algorithms.size()));
  }
}

PageRequest read_page_request(const std::string& text, const ViewedMap& map) try {
  const Json json = parse_shallow(text);
  const Extent extent = map.grid.extent();
  PageRequest request{.tab = json.at("tab").get<std::string>(),
                      .edits = requested_edits(json.at("edits"), extent),
                      .rules = requested_rules(json.at("rules"), map),
                      .algorithms = json.at("algorithms").get<Words>(),
                      .start = requested_cell(json.at("start"), extent),
                      .goals = requested_goals(json.at("goals"), extent),
                      .smooths = json.value("smooth", false),
                      .wants_field = json.value("field", false),
                      .wants_events = json.value("events", false),
                      .wants_layers = json.value("layers", false)};
  require_few_algorithms(request.algorithms);
  for (const std::string& algorithm : request.algorithms) {
    require_offered(algorithm, map);
  }
  return request;
} catch (const Json::exception& error) {
  throw malformed_request(error);
}

std::string read_tab_name(const std::string& text) try {
  return parse_shallow(text).at("tab").get<std::string>();
} catch (const Json::exception& error) {
  throw malformed_request(error);
}

}  // namespace gridpath::cli
