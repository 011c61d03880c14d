#include "cli/options/map_options.hpp"

#include "bench/replay.hpp"
#include "cli/common/console.hpp"
#include "cli/options/values.hpp"
#include "formats/common/rule_text.hpp"
#include "formats/heights_file.hpp"
#include "formats/links_file.hpp"
#include "formats/map_file.hpp"
#include "formats/map_rules.hpp"
#include "formats/queries/query_text.hpp"

namespace gridpath::cli {
namespace {

/// Throws an `Error` if a radius or clearance is too short to change any cell of a map that has
/// world units, since the user probably meant metres.
void require_lengths_in_cells(Rules rules, const Frame& frame) {
  const auto refuse_if = [&](bool has_no_effect, std::string_view option, double length) {
    if (has_no_effect && frame.in_cells(length) > length) {
      throw Error(fmt::format(
          "{} {} is in cells, and too short to change any; in the map's own units it is {} cells, "
          "so give that, or --world where the command has it",
          option, length, frame.in_cells(length)));
    }
  };
  refuse_if(!has_radius(rules), "--radius", rules.radius);
  refuse_if(rules.clearance.cost > 0 && !has_clearance(rules), "--clearance",
            rules.clearance.distance);
}

/// Gives `rules` the aspect and the latitudes that a map's file sets. Throws an `Error` if an
/// option has set others.
void take_true_lengths(const MapRules& of_map, Rules& rules) {
  const Rules own{.aspect = of_map.aspect, .latitudes = of_map.latitudes};
  if (!has_true_lengths(own)) {
    return;
  }
  if (has_true_lengths(rules) && (rules.aspect != own.aspect || rules.latitudes != own.latitudes)) {
    throw Error(concat("the map itself sets ", shell_command(rule_options(own)),
                       "; leave these options out"));
  }
  rules.aspect = own.aspect;
  rules.latitudes = own.latitudes;
}

/// Throws an `Error`, or prints a note, if the map's units are not the metres that they seem.
void check_units(const Frame& frame, const Projection& projection, Rules rules) {
  static_cast<void>(frame.applied_to(rules));
  if (projection.is_web_mercator()) {
    print_note(
        "lengths are those of Web Mercator, which stretches all but the equator; for true ones, "
        "give the raster degrees with gdalwarp -t_srs EPSG:4326");
  }
}

Option rule_option(const Rule& rule, Rules& rules) {
  return {.names = spell_as_flag(rule.name),
          .value = rule.choices.empty() ? std::string(rule.placeholder)
                                        : fmt::format("{}", fmt::join(rule.choices, "|")),
          .help = std::string(rule.help),
          .set = [&rules, &rule](const std::string& text) { parse_rule(rule, text, rules); },
          .suggestions = std::vector<std::string>(rule.choices.begin(), rule.choices.end())};
}

Option file_option(const Rule& rule, std::filesystem::path& file) {
  return path_option(spell_as_flag(rule.name), std::string(rule.placeholder), file,
                     std::string(rule.help));
}

std::vector<Option> options_on_level_ground(MapOptions& target) {
  std::vector<Option> options;
  for (const Rule& rule : rule_table()) {
    if (rule.name == "links") {
      options.push_back(file_option(rule, target.links_file));
    } else if (rule.name == "topology") {
      options.push_back(noting_use(rule_option(rule, target.rules),
                                   [&target](const std::string&) { target.has_topology = true; }));
      options.back().value = "NAME";  // The whole list would be wider than the help.
    } else if (rule.needs != "elevation") {
      options.push_back(rule_option(rule, target.rules));
    }
  }
  return options;
}

/// Returns --elevation and the options that need it. The parser sets options in the order of the
/// list, whatever the order of the words, so the others can tell whether --elevation was given.
std::vector<Option> options_for_heights(MapOptions& target) {
  std::vector<Option> options;
  for (const Rule& rule : rule_table()) {
    if (rule.name == "elevation") {
      options.push_back(file_option(rule, target.elevation_file));
    } else if (rule.needs == "elevation") {
      options.push_back(
          noting_use(rule_option(rule, target.rules), [&target, &rule](const std::string&) {
            if (target.elevation_file.empty()) {
              throw Error(concat("this needs heights; give ", spell_as_flag(rule.needs, "FILE")));
            }
            target.has_cell_size = target.has_cell_size || rule.name == "cell_size";
          }));
    }
  }
  return options;
}

}  // namespace

Option map_or_ground_option(std::filesystem::path& map) {
  return path_option("MAP", "FILE", map,
                     "The map; - is stdin. Without one, --elevation has even ground");
}

Option map_format_option(std::string name, std::optional<MapFormat>& format, std::string help) {
  Option option = named_option(std::move(name), format, std::move(help));
  option.value = "EXTENSION";  // The whole list would be wider than the help.
  return option;
}

std::vector<Option> MapOptions::options() {
  const auto set_legend = [this](const std::string& text) {
    read.legend = Legend(text);
    legend_text = text;
  };
  const std::vector<Option> for_reading{
      named_option("--cells", read.cells,
                   "Numbers are 0 free and 1 wall (default), or costs with 0 for a wall"),
      {"--legend", "LIST", "A cost or 'wall' for letters, ids, words or colours: 'S=3,W=wall,*=1'",
       set_legend},
      map_format_option("--map-format", read.format,
                        "The map's format, such as csv, where no extension names it"),
      {.names = "--layer",
       .value = "NAME",
       .help = "A layer of a Tiled or LDtk map; repeats, and the dearest cell wins",
       .set = [this](const std::string& name) { read.layers.push_back(name); },
       .repeats = true},
      {"--property", "NAME[=VALUE]",
       "What makes walls of Tiled's tiles, or is their cost: collides, walkable=false",
       [this](const std::string& name) { read.property = name; }},
      flag_option("--shapes", read.shapes,
                  "Tiled's tiles are walls if they have collision shapes, and otherwise free"),
      flag_option("--thin", read.thin,
                  "Tiled's polylines are fences, which forbid steps and block no cell"),
      named_option("--footprint", read.footprint,
                   "An oversized or offset tile takes up its own cell, or all under its image"),
      {"--level", "NAME", "The level of an LDtk project",
       [this](const std::string& name) { read.level = name; }},
      named_option("--unknown", read.unknown,
                   "The unknown space of a ROS map (default wall) or of a picture"),
      named_option("--header", read.header,
                   "Whether a CSV's first row or column that counts 0, 1, 2 is a header"),
      number_option("--band", read.band, "The band of a GeoTIFF that has several, from 1", 1,
                    65535),
      number_option("--threshold", read.threshold,
                    "The grey level below which a pixel is a wall (default 128)", 0, 256),
  };
  std::vector<Option> all = options_on_level_ground(*this);
  std::ranges::move(options_for_heights(*this), std::back_inserter(all));
  all.insert(all.end(), for_reading.begin(), for_reading.end());
  return all;
}

std::vector<Option> MapOptions::options_without_heights(std::string_view what) {
  std::vector<Option> all = options();
  const std::string refusal = concat(what, " cannot take heights");
  for (const Option& for_heights : options_for_heights(*this)) {
    Option& option = *std::ranges::find(all, for_heights.names, &Option::names);
    option.help = "Refused, since " + refusal;
    option.set = [refusal](const std::string&) { throw Error(refusal, ErrorKind::unsupported); };
  }
  return all;
}

void MapOptions::load_heights(const ReadOptions& options, const std::optional<Frame>& map_frame) {
  if (elevation_file.empty() || read.heights) {
    return;
  }
  LoadedHeights heights = read_heights(elevation_file, options);
  std::ranges::for_each(std::exchange(heights.ground.notes, {}), print_note);
  if (!heights.ground.frame) {
    heights.cell_size = map_frame && !has_cell_size ? map_frame->cell_length() : rules.cell_size;
  } else if (has_cell_size && !is_same_cell_size(heights.cell_size, rules.cell_size)) {
    throw Error(fmt::format("--cell-size is {}, but {} has cells of {}; leave the option out",
                            rules.cell_size, elevation_file.string(), heights.cell_size));
  }
  read.heights = std::make_shared<const LoadedHeights>(std::move(heights));
  rules.elevation = &read.heights->elevation;
  rules.cell_size = read.heights->cell_size;
  require_valid(rules);
}

void MapOptions::load_links(const std::optional<Frame>& frame) {
  if (links_file.empty() || read.links) {
    return;
  }
  read.links =
      std::make_shared<const LoadedLinks>(read_links(links_file, frame, rules.walk == Walk::none));
  std::ranges::for_each(read.links->notes, print_note);
  rules.links = &read.links->links;
}

void MapOptions::take_rules(const MapRules& of_map) {
  // The cells of a staggered map lie as hexagons do, so they may be taken for such.
  const bool are_alike = rules.topology == of_map.topology ||
                         (is_staggered(of_map.topology) && rules.topology != Topology::square &&
                          shifts_rows(rules.topology) == shifts_rows(of_map.topology) &&
                          shifts_odd_lines(rules.topology) == shifts_odd_lines(of_map.topology));
  if (of_map.topology != Topology::square && !has_topology) {
    rules.topology = of_map.topology;
  } else if (of_map.topology != Topology::square && !are_alike) {
    throw Error(concat("--topology is ", name_of(rules.topology), ", but the map's own is ",
                       name_of(of_map.topology), "; leave the option out"));
  }
  take_true_lengths(of_map, rules);
  if (!of_map.fences.empty()) {
    has_fences = true;
    links = std::make_shared<const Links>(
        with_fences(read.links ? &read.links->links : nullptr, of_map.fences));
    rules.links = links.get();
  }
}

void MapOptions::load_for_scenarios() {
  load_heights();
  load_links();
  require_valid(rules);
  read.rules_of_maps = std::make_shared<std::optional<MapRules>>();
}

bool MapOptions::take_rules_of_maps() {
  const MapRules of_maps = read.rules_of_maps->value_or(MapRules());
  take_rules(of_maps);
  require_valid(rules);
  return of_maps != MapRules();
}

LoadedMap MapOptions::load(const std::filesystem::path& path, bool is_world) {
  if (file_of(path).empty()) {
    throw Error("MAP is required, unless --elevation gives the heights of even ground");
  }
  LoadedMap map;
  if (path.empty()) {
    load_heights(read);
    map = read.heights->ground;
  } else {
    map = read_map(path, read);
    load_heights({}, map.frame);
    fit_to_heights(map, path, read.heights.get());
  }
  load_links(is_world ? std::optional(frame_of(map, file_of(path))) : std::nullopt);
  if (read.links) {
    read.links->require_on(map.grid.extent());
  }
  take_rules(map.rules);
  require_valid(rules);
  if (map.frame) {
    require_lengths_in_cells(rules, *map.frame);
    check_units(*map.frame, map.raster.projection, rules);
  }
  for (const std::string& note : map.notes) {
    print_note(note);
  }
  return map;
}

Words MapOptions::rule_words() const {
  return words_with_links(has_fences ? fences_file_name : links_file);
}

Words MapOptions::words_with_links(const std::filesystem::path& file) const {
  Words words = rule_options(rules);
  if (!elevation_file.empty()) {
    words.push_back("--elevation=" + elevation_file.string());
  }
  if (!file.empty()) {
    words.push_back("--links=" + file.string());
  }
  return words;
}

Words MapOptions::to_words() const {
  Words words = words_with_links(links_file);
  const auto add = [&](bool needed, std::string_view option, std::string_view value) {
    if (needed) {
      words.push_back(fmt::format("{}={}", option, value));
    }
  };
  add(read.cells.has_value(), "--cells", name_of(read.cells.value_or(Cells{})));
  add(!legend_text.empty(), "--legend", legend_text);
  add(read.format.has_value(), "--map-format", name_of(read.format.value_or(MapFormat{})));
  for (const std::string& layer : read.layers) {
    add(true, "--layer", layer);
  }
  add(read.property.has_value(), "--property", read.property.value_or(""));
  if (read.shapes) {
    words.emplace_back("--shapes");
  }
  if (read.thin) {
    words.emplace_back("--thin");
  }
  add(read.footprint.has_value(), "--footprint", name_of(read.footprint.value_or(Footprint{})));
  add(read.level.has_value(), "--level", read.level.value_or(""));
  add(read.unknown.has_value(), "--unknown", name_of(read.unknown.value_or(Unknown{})));
  add(read.header.has_value(), "--header", name_of(read.header.value_or(CsvHeader{})));
  add(read.band.has_value(), "--band", std::to_string(read.band.value_or(0)));
  add(read.threshold.has_value(), "--threshold", std::to_string(read.threshold.value_or(0)));
  return words;
}

bool can_be_read_again(const std::filesystem::path& map) {
  std::error_code missing;
  return map != "-" && !map.string().starts_with("/dev/std") && !is_fifo(map, missing);
}

PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                         const Grid& grid, const Words& more) {
  const bool has_file = can_be_read_again(map);
  Words words = has_file ? options.to_words() : options.rule_words();
  words.insert(words.end(), more.begin(), more.end());
  if (has_file) {
    return {solve_command_for(map, words)};
  }
  const std::string name = "stdin.csv";
  return {solve_command_for(name, words), name,
          [grid] { return encode_map(grid, MapFormat::csv); }};
}

}  // namespace gridpath::cli
