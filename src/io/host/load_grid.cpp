#include <array>
#include <utility>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/heights_file.hpp"
#include "formats/links_file.hpp"
#include "formats/map_file.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

ReadOptions read_options(const LoadOptions& options) {
  ReadOptions reading{.format = from_name<MapFormat>(options.format),
                      .layers = options.layers,
                      .threshold = options.threshold,
                      .shapes = options.shapes,
                      .footprint = from_name<Footprint>(options.footprint)};
  if (!options.footprint.empty() && !reading.footprint) {
    throw Error(concat("the footprint must be cell or image, not ", quote(options.footprint)));
  }
  if (!options.format.empty() && !reading.format) {
    throw Error(concat("unknown format ", quote(options.format), "; the known ones are ",
                       listed(names_of(MapFormat{}))));
  }
  if (options.numbers_are_costs || options.numbers_are_walls) {
    reading.cells = options.numbers_are_costs ? Cells::costs : Cells::walls;
  }
  if (!options.legend.empty()) {
    reading.legend = Legend(options.legend);
  }
  if (!options.layer.empty()) {
    reading.layers.push_back(options.layer);
  }
  if (!options.property.empty()) {
    reading.property = options.property;
  }
  if (!options.level.empty()) {
    reading.level = options.level;
  }
  if (options.unknown_is_free || options.unknown_is_wall) {
    reading.unknown = options.unknown_is_free ? Unknown::free : Unknown::blocked;
  }
  reading.thin = options.thin;
  reading.band = options.band;
  if (options.header) {
    reading.header = *options.header ? CsvHeader::yes : CsvHeader::no;
  }
  return reading;
}

/// Returns a reader's message with the members of `LoadOptions` in place of the command's flags.
std::string with_member_names(std::string message) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 19> names{
      {{"--cells walls", "LoadOptions::numbers_are_walls"},
       {"--cells costs", "LoadOptions::numbers_are_costs"},
       {" --cells", " LoadOptions::numbers_are_costs"},
       {" --band N", " LoadOptions::band"},
       {" --legend", " LoadOptions::legend"},
       {" --layer", " LoadOptions::layer"},
       {" --level", " LoadOptions::level"},
       {" --property", " LoadOptions::property"},
       {" --shapes", " LoadOptions::shapes"},
       {" --thin", " LoadOptions::thin"},
       {" --footprint", " LoadOptions::footprint"},
       {" --unknown wall", " LoadOptions::unknown_is_wall"},
       {" --unknown free", " LoadOptions::unknown_is_free"},
       {" --unknown", " LoadOptions::unknown_is_free"},
       {" --header yes", " LoadOptions::header = true"},
       {" --header no", " LoadOptions::header = false"},
       {" --header", " LoadOptions::header"},
       {" --map-format", " LoadOptions::format"},
       {" --threshold", " LoadOptions::threshold"}}};
  for (const auto& [flag, member] : names) {
    message = replace_all(std::move(message), flag, member);
  }
  return message;
}

std::span<const std::string> notes_of(const LoadedMap& map) { return map.notes; }
std::span<const std::string> notes_of(const LoadedHeights& heights) { return heights.ground.notes; }

/// Returns what `read` makes of the file, and words its notes and errors for a library's caller.
template <class Loaded>
Loaded read_for_caller(Loaded (*read)(const std::filesystem::path&, ReadOptions),
                       const std::filesystem::path& file, const LoadOptions& options) {
  try {
    Loaded loaded = read(file, read_options(options));
    for (const std::string& note :
         options.on_note ? notes_of(loaded) : std::span<const std::string>()) {
      options.on_note(with_member_names(note));
    }
    return loaded;
  } catch (const Error& error) {
    throw Error(with_member_names(error.what()), error.kind());
  }
}

/// Reads a map for a caller who will not look at the rules that it sets.
LoadedMap read_without_rules(const std::filesystem::path& file, const LoadOptions& options) {
  LoadedMap map = read_for_caller(read_map, file, options);
  if (map.rules != MapRules()) {
    throw FileError(
        {file.string()},
        concat("the map has ", map.rules.fences.empty() ? "cells that are not squares" : "fences",
               ", which a grid cannot hold; read it with load_map"));
  }
  return map;
}

}  // namespace

CostGrid load_grid(const std::filesystem::path& file, const LoadOptions& options) {
  return read_without_rules(file, options).grid.cost_grid();
}

MapWithRules load_map(const std::filesystem::path& file, const LoadOptions& options) {
  const LoadedMap map = read_for_caller(read_map, file, options);
  return {map.grid.cost_grid(), map.rules.topology, Links(map.rules.fences), map.frame};
}

Links load_links(const std::filesystem::path& file, const LoadOptions& options) {
  const LoadedLinks loaded = read_links(file);
  if (options.on_note) {
    std::ranges::for_each(loaded.notes, options.on_note);
  }
  return loaded.links;
}

PlacedGrid load_placed_grid(const std::filesystem::path& file, const LoadOptions& options) {
  const LoadedMap map = read_without_rules(file, options);
  const Frame frame = frame_of(map, file);
  return {map.grid.cost_grid(), frame};
}

LoadedElevation load_elevation(const std::filesystem::path& file, const LoadOptions& options) {
  const LoadedHeights heights = read_for_caller(read_heights, file, options);
  return {heights.elevation, heights.ground.frame};
}

}  // namespace gridpath
