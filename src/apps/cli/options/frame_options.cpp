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
  return rule != rule_table().end() && rule->numbers.front().is_length ? &*rule : nullptr;
}

bool takes_length(const Option& option) {
  return option.names == "--max-cost" || option.names == "--fail-above" ||
         scaled_rule_of(option) != nullptr;
}

/// Converts the costs UP,DOWN of --climb from world units to cells. They are not rounded as lengths
/// are, since a whole path's height multiplies the error.
std::string climb_in_cells(std::string_view text, const Frame& frame) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, ',')) {
    const std::optional<double> cost = parse_number<double>(trim(part));
    parts.push_back(cost ? fmt::format("{}", *cost / frame.cell_size) : std::string(part));
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

/// Converts the point or length at the start of an option's value from world units to cells. Any
/// rest, such as the name in X,Y=NAME or the cost in D,C, is kept.
std::string value_in_cells(const Option& option, std::string_view text, const Frame& frame) {
  if (option.names == "--climb") {
    return climb_in_cells(text, frame);
  }
  const std::string_view first = text.substr(0, text.find(takes_point(option) ? '=' : ','));
  const std::string_view rest = text.substr(first.size());
  if (takes_point(option)) {
    return concat(to_string(parse_point(first, frame)), rest);
  }
  const std::optional<double> length = parse_number<double>(trim(first));
  return length ? fmt::format("{}{}", frame.in_cells(*length), rest) : std::string(text);
}

bool takes_cost(const Option& option) {
  const Rule* const rule = scaled_rule_of(option);
  return rule == nullptr ? takes_length(option) : is_cost(*rule);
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
                   "Places, lengths and costs are in a ROS or ESRI map's units, with y up")});
  command.run = [this, run = command.run](const Words& words) {
    if (!is_world_) {
      set_held_options({});
    }
    return run(words);
  };
}

Coordinates FrameOptions::apply_frame(const LoadedMap& map, const std::filesystem::path& path,
                                      Walk walk) {
  const Coordinates coordinates{is_world_ ? std::optional(frame_of(map, path)) : std::nullopt,
                                walk != Walk::none};
  if (map.frame && !is_world_) {
    print_note(
        concat(coordinates.costs_are_seconds ? "places and lengths" : "places, lengths and costs",
               " are in cells; --world takes them in the map's own units"));
  }
  set_held_options(coordinates);
  return coordinates;
}

void FrameOptions::set_held_options(const Coordinates& coordinates) {
  for (const auto& [option, value] : std::exchange(held_, {})) {
    const std::optional<Frame> frame =
        coordinates.costs_are_seconds && takes_cost(option) ? std::nullopt : coordinates.frame;
    try {
      option.set(frame ? value_in_cells(option, value, *frame) : value);
    } catch (const Error& error) {
      const bool may_be_metres =
          !frame && takes_point(option) && value.find('.') != std::string::npos;
      throw Error(concat(option.names, frame && !takes_point(option) ? ", in cells: " : ": ",
                         error.what(),
                         may_be_metres ? "; for places in metres, give --world" : ""));
    }
  }
}

}  // namespace gridpath::cli
