#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench/verifier.hpp"
#include "formats/common/read_options.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

struct MapFacts {
  std::string file;
  /// This is what the map's reader returned, such as its notes, but without the grid.
  LoadedMap reading;
  Extent extent;
  std::size_t free_cells = 0;
  /// These are the lowest and the highest cell cost, if the map has costs.
  std::optional<std::pair<double, double>> costs;
  std::size_t regions = 0;
  std::size_t largest_region = 0;
  std::uint64_t hash = 0;
};

struct ScenarioFacts {
  std::string file;
  std::size_t queries = 0;
  /// This counts the rows that list a cost of 0 although their start and goal differ.
  std::size_t without_cost = 0;
  std::vector<std::string> maps;
  std::vector<RowFault> faults;
  /// These scenario rows are valid, but ask for a path on a Moving AI map's water cells.
  std::vector<RowFault> on_water;
};

struct Unreadable {
  std::string file;
  std::string error;
};

using CheckResult = std::variant<MapFacts, ScenarioFacts, Unreadable>;

[[nodiscard]] Json to_json(const std::vector<CheckResult>& results, Rules rules);
/// Returns the results as text, without the unreadable files, whose errors went to stderr.
[[nodiscard]] std::string to_text(const std::vector<CheckResult>& results);

}  // namespace gridpath::cli
