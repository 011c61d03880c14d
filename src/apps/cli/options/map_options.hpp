#pragma once

#include <filesystem>

#include "cli/common/command.hpp"
#include "draw/scene.hpp"
#include "formats/common/read_options.hpp"
#include "grid/rules.hpp"

namespace gridpath::cli {

[[nodiscard]] Option map_format_option(std::string name, std::optional<MapFormat>& format,
                                       std::string help);

struct MapOptions {
  Rules rules;
  ReadOptions read;
  std::string legend_text;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] std::vector<Option> options_for_rules();

  /// Reads a map and prints the reader's notes.
  [[nodiscard]] LoadedMap load(const std::filesystem::path& path) const;

  /// Returns the command-line words that give another command these settings.
  [[nodiscard]] Words to_words() const;
};

/// True unless the map came from stdin or a pipe, which a later command cannot read again.
[[nodiscard]] bool can_be_read_again(const std::filesystem::path& map);

/// Returns the `solve` command that a saved HTML page shows for repeating its search. `more` holds
/// further arguments, which follow those for `options`.
[[nodiscard]] PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                                       const Grid& grid, const Words& more = {});

}  // namespace gridpath::cli
