#pragma once

#include <filesystem>

#include "cli/common/command.hpp"
#include "draw/scene.hpp"
#include "formats/common/read_options.hpp"
#include "grid/rules.hpp"

namespace gridpath::cli {

[[nodiscard]] Option map_format_option(std::string name, std::optional<MapFormat>& format,
                                       std::string help);

/// Returns the argument MAP of a command in which --elevation may stand in for it.
[[nodiscard]] Option map_or_ground_option(std::filesystem::path& map);

struct MapOptions {
  Rules rules;
  ReadOptions read;
  std::string legend_text;
  std::filesystem::path elevation_file;
  std::filesystem::path links_file;
  bool has_cell_size = false;
  bool has_topology = false;
  /// True if the map's own file has set fences, under --thin.
  bool has_fences = false;
  /// This owns the links to which `rules` point: those of `links_file`, and the map's fences.
  std::shared_ptr<const Links> links;

  [[nodiscard]] std::vector<Option> options();
  /// Returns the options for a command that cannot take heights. Its refusal calls it `what`.
  [[nodiscard]] std::vector<Option> options_without_heights(std::string_view what);

  /// Reads any heights and links for the maps that scenarios name. Call `take_rules_of_maps` once
  /// those have been read.
  void load_for_scenarios();
  /// Adds to `rules` those that the scenarios' maps have set, and returns true if there are any.
  bool take_rules_of_maps();
  /// Reads a map with any heights and links, completes `rules`, and prints the readers' notes. An
  /// empty path means even ground. If `is_world`, the links are in the map's own units.
  [[nodiscard]] LoadedMap load(const std::filesystem::path& path, bool is_world = false);
  /// Returns the map's file, or if that is left out the file of the heights.
  [[nodiscard]] std::filesystem::path file_of(const std::filesystem::path& map) const {
    return map.empty() ? elevation_file : map;
  }

  /// Returns the command-line words that give another command these settings.
  [[nodiscard]] Words to_words() const;
  /// Returns those words for a copy of the map's cells, which is read without options. Any fences
  /// of the map are then taken from `fences_file_name`.
  [[nodiscard]] Words rule_words() const;

 private:
  /// Reads the heights that --elevation names, if any, into `read`, which then owns them for
  /// `rules`. The cell size is that of their file, or else of --cell-size, or else of `map_frame`.
  void load_heights(const ReadOptions& options = {}, const std::optional<Frame>& map_frame = {});
  void load_links(const std::optional<Frame>& frame = {});
  void take_rules(const MapRules& of_map);
  [[nodiscard]] Words words_with_links(const std::filesystem::path& file) const;
};

/// A command that has only a map's cells needs its fences in a file of this name, which `convert
/// --write-links` makes.
inline constexpr std::string_view fences_file_name = "links.csv";

/// True unless the map came from stdin or a pipe, which a later command cannot read again.
[[nodiscard]] bool can_be_read_again(const std::filesystem::path& map);

/// Returns the `solve` command that a saved HTML page shows for repeating its search. `more` holds
/// further arguments, which follow those for `options`.
[[nodiscard]] PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                                       const Grid& grid, const Words& more = {});

}  // namespace gridpath::cli
