#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gridpath/algorithms.hpp"
#include "viewer/viewed_map.hpp"

namespace gridpath::cli {

/// Cells that follow each other in reading order, painted with one cost.
struct PaintedRun {
  CellIndex first = 0;
  CellIndex count = 0;
  double cost = wall;

  friend bool operator==(PaintedRun, PaintedRun) = default;
};

/// All that is on a page. Since each request tells it whole, tabs do not disturb each other.
struct PageRequest {
  std::string tab;
  std::vector<PaintedRun> edits;
  Rules rules;
  Words algorithms;
  Point start;
  /// There is at least one.
  std::vector<Point> goals;
  bool smooths = false;
  bool wants_field = false;
  /// These are left out while they would only slow a drag: each search's events, and the tables
  /// with a number for each cell.
  bool wants_events = false;
  bool wants_layers = false;
};

/// Reads `Question` of viewer/engine.js. Throws an `Error` for anything else, and for a plugin that
/// the command line did not name.
[[nodiscard]] PageRequest read_page_request(const std::string& text, const ViewedMap& map);

/// Reads the name that a tab has given itself, from a request about its work.
[[nodiscard]] std::string read_tab_name(const std::string& text);

/// The algorithms that a page may ask for by name.
[[nodiscard]] std::vector<AlgorithmInfo> built_in_algorithms();

/// Whether a choice, as `-a` takes it, names a plugin.
[[nodiscard]] bool is_plugin(const std::string& algorithm);

/// Throws an `Error` if there are more than a page has room for.
void require_few_algorithms(const Words& algorithms);

}  // namespace gridpath::cli
