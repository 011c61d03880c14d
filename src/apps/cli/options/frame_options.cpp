#include "cli/options/frame_options.hpp"

#include <algorithm>
#include <utility>

#include "cli/common/console.hpp"
#include "cli/options/values.hpp"
#include "formats/common/rule_text.hpp"
#include "formats/map_file.hpp"
#include "formats/queries/query_text.hpp"

namespace gridpath::cli {
namespace {

bool takes_point(const Option& option) { return option.value.starts_with("X,Y"); }

/// Returns the rule that the option sets if that scales with the size of a cell, or else null.
const Rule* scaled_rule_of(const Option& option) {
  const auto rule = std::ranges::find(rule_table(), option.names,
                                      [](const Rule& row) { return spell_as_flag(row.name); });
  return rule != rule_table().end() && rule->numbers.front().quantity != Quantity::plain ? &*rule
                                                                                         : nullptr;
}

bool takes_length(const Option& option) {
  return option.names == "--max-cost" || option.names == "--fail-above" ||
         scaled_rule_of(option) != nullptr;
}

/// Converts the point, the cost or the rule in an option's value from world units to cells. Any
/// rest, such as the name in X,Y=NAME, is kept.
std::string value_in_cells(const Option& option, std::string_view text,
                           const Coordinates& coordinates) {
  if (const Rule* const rule = scaled_rule_of(option)) {
    return coordinates.rule_in_cells(*rule, text);
  }
  if (takes_point(option)) {
    const std::string_view point = text.substr(0, text.find('='));
    return concat(to_string(parse_point(point, coordinates.frame)), text.substr(point.size()));
  }
  const std::optional<double> cost = parse_number<double>(trim(text));
  return cost ? fmt::format("{}", coordinates.cost_in_cells(*cost)) : std::string(text);
}

}  // namespace

void FrameOptions::attach_to(Command& command) {
  for (Option& option : command.options) {
    if (takes_point(option) || takes_length(option)) {
      option.set = [this, own = option](const std::string& text) { held_.push_back({own, text}); };
    }
  }
  command.add(
      {flag_option("--world", is_world_,
                   "Places, lengths and costs are in a ROS map's or a raster's units, with y up")});
  command.run = [this, run = command.run](const Words& words) {
    if (!is_world_) {
      set_held_options({});
    }
    return run(words);
  };
}

MapInContext FrameOptions::load(MapOptions& options, const std::filesystem::path& path) {
  LoadedMap map = options.load(path, is_world_);
  const std::filesystem::path file = options.file_of(path);
  const Projection& projection = map.raster.projection;
  const Coordinates coordinates{is_world_ ? std::optional(frame_of(map, file)) : std::nullopt,
                                options.rules.walk != Walk::none,
                                projection.is_on_globe() ? map.frame : std::nullopt, projection};
  if (map.frame && !is_world_) {
    print_note(
        concat(coordinates.costs_are_seconds ? "places and lengths" : "places, lengths and costs",
               " are in cells; --world takes them in the map's own units"));
  }
  set_held_options(coordinates);
  MapContext context{file.filename().string(), map.grid.extent(), options.rules, map.cells,
                     coordinates};
  return {std::move(map), std::move(context)};
}

void FrameOptions::set_held_options(const Coordinates& coordinates) {
  for (const auto& [option, value] : std::exchange(held_, {})) {
    const std::optional<Frame>& frame = coordinates.frame;
    try {
      option.set(frame ? value_in_cells(option, value, coordinates) : value);
    } catch (const Error& error) {
      const bool may_be_metres =
          !frame && takes_point(option) && value.find('.') != std::string::npos;
      throw Error(concat(
          option.names,
          frame && !takes_point(option) && !coordinates.costs_are_seconds ? ", in cells: " : ": ",
          error.what(), may_be_metres ? "; for places in metres, give --world" : ""));
    }
  }
}

}  // namespace gridpath::cli
