#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "formats/common/legend.hpp"
#include "formats/queries/patch_script.hpp"
#include "grid/extent.hpp"

namespace gridpath {

/// A dynamic scenario lists this cost for a query that has no path.
inline constexpr double unreachable_cost = -1;

struct ScenarioRow {
  /// The id is the row's number in its file, from 0.
  std::size_t id = 0;
  std::size_t line = 0;
  int bucket = 0;
  Query query;
  /// This is the cost that the file lists. 0 between different ends means unreachable or unknown.
  double cost = 0;
};

/// Holds the rows of a scenario that name one map.
struct MapQueries {
  /// The name is as the scenario has it: a bare file name, or a path that may be out of date.
  std::string map_name;
  Extent extent;
  std::vector<ScenarioRow> rows;
  /// This holds a dynamic scenario's map changes, from the patch file `map_name`, or else is null.
  std::shared_ptr<const PatchScript> script;
};

/// Reads a `.scen` of either version, and groups its rows by map in order of first appearance. A
/// malformed row is an `Error`; none is dropped. The legend applies to a dynamic scenario's
/// patches.
[[nodiscard]] std::vector<MapQueries> read_scenario(const std::filesystem::path& path,
                                                    const Legend& legend = {});

[[nodiscard]] std::string encode_scenario(const MapQueries& queries);

/// Returns how far a true cost may lie from a listed one. Published files round to 2 decimals, 6
/// significant digits or 8 decimals.
[[nodiscard]] double listed_cost_tolerance(double listed);

/// Returns the text of a dynamic (version 2) scenario. `queries.script` must be set.
[[nodiscard]] std::string encode_dynamic_scenario(const MapQueries& queries);

}  // namespace gridpath
