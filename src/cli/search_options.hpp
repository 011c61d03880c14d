#pragma once

#include "cli/command.hpp"
#include "gridpath/algorithms/choice.hpp"
#include "gridpath/bench/timed_query.hpp"

namespace gridpath::cli {

/// The options of every command that runs algorithms.
struct SearchOptions {
  std::vector<std::string> algorithms;
  PathOutput path = PathOutput::cells;
  bool smooth = false;
  std::filesystem::path cache;
  /// In seconds.
  std::optional<double> timeout;

  [[nodiscard]] std::vector<Option> options();

  /// The chosen algorithms, or `auto`. Prints their warnings.
  [[nodiscard]] std::vector<Choice> choices(Rules rules) const;

  void apply_to(QuerySettings& settings) const;

  /// The words that make `solve` search in the same way, apart from the algorithms.
  [[nodiscard]] Words to_words() const;
};

}  // namespace gridpath::cli
