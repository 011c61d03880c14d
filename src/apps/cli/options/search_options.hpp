#pragma once

#include "bench/timed_query.hpp"
#include "cli/common/command.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {

/// Such as "--unit-size 2".
[[nodiscard]] std::string spell_as_flag(std::string_view setting, std::string_view value);

/// The options of every command that runs algorithms.
struct SearchOptions {
  std::vector<std::string> algorithms;
  PathOutput path = PathOutput::cells;
  bool smooth = false;
  std::filesystem::path cache;
  /// In seconds.
  std::optional<double> timeout;

  [[nodiscard]] std::vector<Option> options();
  /// Two of those.
  [[nodiscard]] Option algorithm_option();
  [[nodiscard]] Option cache_option();

  /// The chosen algorithms, or `auto`. Refuses what is wrong with them on any map, and prints their
  /// warnings.
  [[nodiscard]] const Words& chosen(Rules rules);

  void apply_to(QuerySettings& settings) const;

  /// The words that make `solve` search in the same way, apart from the algorithms.
  [[nodiscard]] Words to_words() const;
};

}  // namespace gridpath::cli
