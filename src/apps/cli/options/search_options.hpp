#pragma once

#include "bench/timed_query.hpp"
#include "cli/common/command.hpp"
#include "gridpath/pathfinder.hpp"

namespace gridpath::cli {

struct SearchOptions {
  std::vector<std::string> algorithms;
  PathOutput path = PathOutput::cells;
  bool smooth = false;
  std::filesystem::path cache;
  /// This is the time limit for one query, in seconds.
  std::optional<double> timeout;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] Option algorithm_option();
  [[nodiscard]] Option cache_option();

  /// Returns the chosen algorithms, or `auto` if none was, and prints their warnings. Throws an
  /// `Error` for a choice that is invalid whatever the map.
  [[nodiscard]] const Words& chosen(Rules rules);

  void apply_to(QuerySettings& settings) const;

  /// Returns the words that give `solve` these search settings, apart from the algorithms.
  [[nodiscard]] Words to_words() const;
};

}  // namespace gridpath::cli
