#include "simulate/world_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "files/text.hpp"
#include "formats/json/json_entry.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/json/json_tree.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"

namespace gridpath {
namespace {

constexpr int latest_tick = 1'000'000'000;

using UnitNumbers = std::map<std::string, std::size_t>;

UnitNumbers number_units(const std::vector<JsonEntry>& units) {
  UnitNumbers numbers;
  for (const JsonEntry& unit : units) {
    unit.allow_only(
        {"name", "at", "goal", "chase", "within", "size", "priority", "period", "gather"});
    if (const JsonEntry name = unit.at("name");
        !numbers.emplace(name.text(), numbers.size()).second) {
      throw name.fault(fmt::format("two units are named {}", quote(name.text())));
    }
  }
  return numbers;
}

std::size_t unit_named(const JsonEntry& name, const UnitNumbers& numbers) {
  if (!numbers.contains(name.text())) {
    throw name.fault(fmt::format("no unit is named {}", quote(name.text())));
  }
  return numbers.at(name.text());
}

void read_traits(const JsonEntry& entry, UnitSpec& unit) {
  constexpr int highest_priority = 1'000'000'000;
  constexpr int longest_period = 1'000'000;
  if (const std::optional<JsonEntry> priority = entry.find("priority")) {
    unit.priority = priority->whole(-highest_priority, highest_priority);
  }
  if (const std::optional<JsonEntry> period = entry.find("period")) {
    unit.period = period->whole(1, longest_period);
  }
  if (const std::optional<JsonEntry> gather = entry.find("gather")) {
    if (gather->text() != "true" && gather->text() != "false") {
      throw gather->fault(fmt::format("expected true or false, not {}", quote(gather->text())));
    }
    unit.gathers = gather->text() == "true";
  }
}

UnitSpec read_unit(const JsonEntry& entry, const UnitNumbers& numbers) {
  const std::optional<JsonEntry> size = entry.find("size");
  UnitSpec unit{entry.at("name").text(), entry.at("at").point(),
                size ? size->whole(1, max_side) : 0};
  if (const std::optional<JsonEntry> goal = entry.find("goal")) {
    unit.goal = goal->point();
  }
  if (const std::optional<JsonEntry> chase = entry.find("chase")) {
    unit.quarry = unit_named(*chase, numbers);
    if (unit.goal || chase->text() == unit.name) {
      throw chase->fault(
          fmt::format("{} {}", quote(unit.name),
                      unit.goal ? "has a goal too; give one of the two" : "cannot chase itself"));
    }
  }
  if (const std::optional<JsonEntry> within = entry.find("within")) {
    unit.range = within->whole(0, latest_tick);
    if (!unit.quarry) {
      throw within->fault("this needs 'chase'");
    }
  }
  read_traits(entry, unit);
  return unit;
}

std::vector<Point> read_cells(const std::optional<JsonEntry>& list) {
  std::vector<Point> cells;
  for (const JsonEntry& cell : list ? list->items() : std::vector<JsonEntry>()) {
    cells.push_back(cell.point());
  }
  return cells;
}

Event read_event(const JsonEntry& entry, const UnitNumbers& numbers) {
  entry.allow_only({"tick", "every", "close", "open", "build", "unit", "goal"});
  const std::optional<JsonEntry> every = entry.find("every");
  Event event{entry.at("tick").whole(0, latest_tick), every ? every->whole(1, latest_tick) : 0,
              read_cells(entry.find("close")), read_cells(entry.find("open"))};
  event.build = read_cells(entry.find("build"));
  if (entry.find("unit") || entry.find("goal")) {
    event.new_goal = {unit_named(entry.at("unit"), numbers), entry.at("goal").point()};
  } else if (!entry.find("close") && !entry.find("open") && !entry.find("build")) {
    throw entry.fault("an event needs 'close', 'open', 'build', or 'unit' and 'goal'");
  }
  return event;
}

/// Returns a JSON value as command-line text, such as "2,5", or "" if it is no option's value.
std::string option_text(const JsonEntry& member) {
  if (member.is_scalar()) {
    return member.text();
  }
  const auto rule = std::ranges::find(rule_table(), member.key(), &Rule::name);
  std::string text;
  if (rule != rule_table().end() && rule->numbers.size() > 1) {
    for (const JsonEntry& item : member.items()) {
      text += (text.empty() ? "" : ",") + item.text();
    }
  }
  return text;
}

std::vector<WorldOption> read_options(const JsonEntry& root) {
  constexpr auto own_keys = std::to_array<std::string_view>({"schema", "map", "units", "events"});
  std::vector<WorldOption> options;
  for (const JsonEntry& member : root.members()) {
    if (member.key() == "layer" && !member.is_scalar()) {
      for (const JsonEntry& layer : member.items()) {
        options.push_back({member.key(), layer.text(), layer.place()});
      }
    } else if (std::ranges::count(own_keys, member.key()) == 0 && !member.is_null()) {
      options.push_back({member.key(), option_text(member), member.place()});
    }
  }
  return options;
}

}  // namespace

WorldFile read_world_file(const std::filesystem::path& path) {
  const JsonTree tree = read_json_tree(path);
  const std::string file = path.string();
  const JsonEntry root(tree, "", file);
  if (tree.shape != JsonTree::Shape::object) {
    throw root.fault("a world is an object with 'map' and 'units'");
  }
  if (const std::optional<JsonEntry> schema = root.find("schema");
      schema && parse_number<double>(schema->text()) != 1) {
    throw schema->fault(
        fmt::format("this version of gridpath reads schema 1, not {}", quote(schema->text())));
  }
  WorldFile world{.map = path.parent_path() / root.at("map").text(), .options = read_options(root)};
  const std::vector<JsonEntry> units = root.at("units").items();
  if (units.empty()) {
    throw root.at("units").fault("there are none");
  }
  const UnitNumbers numbers = number_units(units);
  for (const JsonEntry& unit : units) {
    world.units.push_back(read_unit(unit, numbers));
  }
  const std::optional<JsonEntry> events = root.find("events");
  for (const JsonEntry& event : events ? events->items() : std::vector<JsonEntry>()) {
    world.events.push_back(read_event(event, numbers));
  }
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    const auto gives_goal = [unit](const Event& event) {
      return event.new_goal && event.new_goal->unit == unit;
    };
    if (world.units[unit].gathers && !world.units[unit].goal &&
        std::ranges::none_of(world.events, gives_goal)) {
      throw units[unit].at("gather").fault("this needs a 'goal', here or from an event");
    }
  }
  return world;
}

}  // namespace gridpath
