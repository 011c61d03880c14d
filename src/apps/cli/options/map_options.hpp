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
  bool has_cell_size = false;

  [[nodiscard]] std::vector<Option> options();
  /// Returns the options for a command that cannot take heights. Its refusal calls it `what`.
  [[nodiscard]] std::vector<Option> options_without_heights(std::string_view what);
  /// Returns the options for the rules that need no heights.
  [[nodiscard]] std::vector<Option> options_for_rules();

  /// Reads the heights that --elevation names, if any, into `read`, which then owns them for
  /// `rules`. The cell size is that of their file, or else of --cell-size, or else of `map_frame`.
  void load_heights(const ReadOptions& options = {}, const std::optional<Frame>& map_frame = {});
  /// Reads a map and any heights, and prints the readers' notes. An empty path means even ground.
  [[nodiscard]] LoadedMap load(const std::filesystem::path& path);
  /// Returns the map's file, or if that is left out the file of the heights.
  [[nodiscard]] std::filesystem::path file_of(const std::filesystem::path& map) const {
    return map.empty() ? elevation_file : map;
  }

  /// Returns the command-line words that give another command these settings.
  [[nodiscard]] Words to_words() const;
  /// Returns those words without the ones that say how a map is read.
  [[nodiscard]] Words rule_words() const;
};

/// True unless the map came from stdin or a pipe, which a later command cannot read again.
[[nodiscard]] bool can_be_read_again(const std::filesystem::path& map);

/// Returns the `solve` command that a saved HTML page shows for repeating its search. `more` holds
/// further arguments, which follow those for `options`.
[[nodiscard]] PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                                       const Grid& grid, const Words& more = {});

}  // namespace gridpath::cli
