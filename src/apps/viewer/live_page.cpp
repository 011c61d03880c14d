#include "viewer/live_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "bench/replay.hpp"
#include "cli/options/map_options.hpp"
#include "draw/viewer_page.hpp"
#include "files/text.hpp"
#include "formats/common/rule_text.hpp"
#include "formats/csv/csv_grid.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {
namespace {

Json rule_menu(Rules rules) {
  Json menu = Json::array();
  for (const Rule& rule : rule_table()) {
    if (!is_in_menu(rule, rules)) {
      continue;
    }
    menu.push_back({{"name", spell_as_flag(rule.name).substr(2)},
                    {"help", rule.help},
                    {"choices", rule.choices},
                    {"usual", rule_text(rule, {})},
                    {"value", rule_text(rule, rules)}});
  }
  return menu;
}

/// Returns the frame as `WorldData` of viewer/data.js.
Json world_json(const Frame& frame) {
  const double height = frame.cell_size * frame.aspect;
  const WorldPoint first = frame.centre_of({0, 0});
  return {{"first", {first.x, first.y}},
          {"right", {frame.cell_size * std::cos(frame.yaw), frame.cell_size * std::sin(frame.yaw)}},
          {"down", {height * std::sin(frame.yaw), -height * std::cos(frame.yaw)}},
          {"cell_length", frame.cell_length()}};
}

Json algorithm_menu() {
  Json menu = Json::array();
  for (const AlgorithmInfo& algorithm : built_in_algorithms()) {
    menu.push_back({{"name", algorithm.name}, {"help", algorithm.summary}});
  }
  return menu;
}

Point farthest_from(Point source, Field& field, Extent map) {
  field.compute(Flow::from, std::array{source});
  const auto costs = field.costs();
  const auto farthest =
      std::ranges::max_element(costs, {}, [](double cost) { return cost < wall ? cost : -1; });
  return *farthest < wall ? map.point_at(static_cast<CellIndex>(farthest - costs.begin())) : source;
}

/// Samples some 32 free cells across the map, and returns the one that reaches the most cells.
Point cell_in_large_region(const Grid& grid, Field& field) {
  const std::size_t free_count = grid.free_count();
  const std::size_t stride = (free_count / 32) + 1;
  Point best;
  std::size_t most = 0;
  std::size_t passed = 0;
  for_each_point(grid.extent(), [&](Point cell) {
    if (2 * most < free_count && grid.is_free(cell) && passed++ % stride == 0 &&
        field.cost(cell) == wall) {
      field.compute(Flow::from, std::array{cell});
      best = field.reached() > most ? cell : best;
      most = std::max(most, field.reached());
    }
  });
  return best;
}

}  // namespace

std::string live_page(const ViewedMap& map, std::span<const Point> ends) {
  return viewer_page(
      map.file == "-" ? "stdin" : map.file.filename().string(), map.grid, map.options.rules,
      {{"ends", points_json(ends)},
       {"live",
        {{"algorithms", algorithm_menu()},
         {"chosen", map.algorithms},
         {"rules", rule_menu(map.coordinates.rules(map.options.rules))},
         {"world", map.coordinates.frame ? world_json(*map.coordinates.frame) : Json()},
         {"place_lines", map.place_lines},
         {"download", edited_map_name},
         {"costs_heading", fmt::format("{}costs", csv_cells_directive)}}}});
}

Json command_on_screen(const ViewedMap& map, const PageRequest& request, const Words& algorithms) {
  const bool needs_download = !request.edits.empty() || !can_be_read_again(map.file);
  MapOptions options = map.options;
  Coordinates coordinates = map.coordinates;
  coordinates.costs_are_seconds = request.rules.walk != Walk::none;
  options.rules = coordinates.rules(request.rules);
  const auto text_of_cell = [&](Point cell) { return point_text(coordinates.cell(cell)); };
  const auto command = [&](const char* name, const Words& asked) {
    Words words{"gridpath", name,
                needs_download ? std::string(edited_map_name) : as_operand(map.file)};
    std::ranges::copy(needs_download ? options.rule_words() : options.to_words(),
                      std::back_inserter(words));
    words.insert(words.end(), coordinates.frame ? 1 : 0, "--world");
    words.insert(words.end(), asked.begin(), asked.end());
    return shell_command(words);
  };
  Words goals;
  for (const Point goal : request.goals) {
    goals.insert(goals.end(), {"--to", text_of_cell(goal)});
  }
  Words commands;
  if (needs_download && options.has_fences) {
    Words words{"gridpath",  "convert",      as_operand(map.file),
                "/dev/null", "--format=csv", concat("--write-links=", fences_file_name)};
    std::ranges::copy(options.to_words(), std::back_inserter(words));
    commands.push_back(shell_command(words));
  }
  if (!algorithms.empty()) {
    Words asked{"-a", fmt::format("{}", fmt::join(algorithms, ",")), "--from",
                text_of_cell(request.start)};
    asked.insert(asked.end(), goals.begin(), goals.end());
    if (request.smooths) {
      asked.emplace_back("--smooth");
    }
    commands.push_back(command("solve", asked));
  }
  if (request.wants_field) {
    goals.insert(goals.end(), {"--draw", "field.png"});
    commands.push_back(command("field", goals));
  }
  return {{"command", fmt::format("{}", fmt::join(commands, "; "))},
          {"needs_download", needs_download}};
}

std::vector<Point> first_ends(const Grid& grid, Rules rules, std::optional<Point> start,
                              std::vector<Point> goals) {
  const Extent map = grid.extent();
  require_inside(map, start.value_or(Point{}), "the start");
  for (const Point goal : goals) {
    require_inside(map, goal, "the goal");
  }
  if (!start || goals.empty()) {
    rules.turn_cost = 0;  // A turn cost changes no region, and takes far more memory.
    Field field(Pathfinder(grid.view(), "field", rules));
    if (goals.empty()) {
      goals = {farthest_from(start ? *start : cell_in_large_region(grid, field), field, map)};
    }
    start = start ? *start : farthest_from(goals.front(), field, map);
  }
  goals.insert(goals.begin(), *start);
  return goals;
}

}  // namespace gridpath::cli
