#pragma once

#include <filesystem>

#include "cli/common/command.hpp"
#include "formats/read_options.hpp"
#include "grid/rules.hpp"

namespace gridpath::cli {

[[nodiscard]] Option map_format_option(std::string name, std::optional<MapFormat>& format,
                                       std::string help);

/// The options of every command that reads maps.
struct MapOptions {
  Rules rules;
  ReadOptions read;
  std::string legend_text;

  [[nodiscard]] std::vector<Option> options();
  /// Those of them that set `rules`.
  [[nodiscard]] std::vector<Option> options_for_rules();

  /// Reads a map and prints the reader's notes.
  [[nodiscard]] LoadedMap load(const std::filesystem::path& path) const;

  /// The words that give another command the same settings.
  [[nodiscard]] Words to_words() const;
};

}  // namespace gridpath::cli
