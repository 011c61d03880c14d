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

bool takes_length(const Option& option) {
  const auto is_this_length = [&](const Rule& rule) {
    return rule.numbers.front().is_length && option.names == spell_as_flag(rule.name);
  };
  return option.names == "--max-cost" || option.names == "--fail-above" ||
         std::ranges::any_of(rule_table(), is_this_length);
}

/// Converts the point or length at the start of an option's value from world units to cells. Any
/// rest, such as the name in X,Y=NAME or the cost in D,C, is kept.
std::string value_in_cells(const Option& option, std::string_view text, const Frame& frame) {
  const std::string_view first = text.substr(0, text.find(takes_point(option) ? '=' : ','));
  const std::string_view rest = text.substr(first.size());
  if (takes_point(option)) {
    return concat(to_string(parse_point(first, frame)), rest);
  }
  const std::optional<double> length = parse_number<double>(trim(first));
  return length ? fmt::format("{}{}", frame.in_cells(*length), rest) : std::string(text);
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

Coordinates FrameOptions::apply_frame(const LoadedMap& map, const std::filesystem::path& path) {
  const Coordinates coordinates{is_world_ ? std::optional(frame_of(map, path)) : std::nullopt};
  if (map.frame && !is_world_) {
    print_note("places, lengths and costs are in cells; --world takes them in the map's own units");
  }
  set_held_options(coordinates.frame);
  return coordinates;
}

void FrameOptions::set_held_options(const std::optional<Frame>& frame) {
  for (const auto& [option, value] : std::exchange(held_, {})) {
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
