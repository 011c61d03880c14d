#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench/scenario_faults.hpp"
#include "formats/read_options.hpp"
#include "report/json.hpp"

namespace gridpath::cli {

struct MapFacts {
  std::string file;
  /// Without its grid.
  LoadedMap reading;
  Extent extent;
  std::size_t free_cells = 0;
  /// The lowest and highest, on a map with costs.
  std::optional<std::pair<double, double>> costs;
  std::size_t regions = 0;
  std::size_t largest_region = 0;
  std::uint64_t hash = 0;
};

struct ScenarioFacts {
  std::string file;
  std::size_t queries = 0;
  /// Rows of cost 0 between different ends.
  std::size_t without_cost = 0;
  std::vector<std::string> maps;
  std::vector<RowFault> faults;
  /// Sound rows that ask for a path over water.
  std::vector<RowFault> on_water;
};

struct Unreadable {
  std::string file;
  std::string error;
};

using CheckResult = std::variant<MapFacts, ScenarioFacts, Unreadable>;

[[nodiscard]] Json to_json(const std::vector<CheckResult>& results, Rules rules);
/// Leaves out the unreadable files, which have their message on stderr.
[[nodiscard]] std::string to_text(const std::vector<CheckResult>& results);

}  // namespace gridpath::cli
