#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/map_options.hpp"
#include "cli/output/coordinates.hpp"
#include "grid/grid.hpp"
#include "gridpath/algorithms.hpp"

namespace gridpath::cli {

/// An edited map is downloaded under this name, which the page's commands also use.
inline constexpr std::string_view edited_map_name = "edited.csv";

/// This holds what the command line gave `view`. No request changes it.
struct ViewedMap {
  std::filesystem::path file;
  MapOptions options;
  Words algorithms;
  Grid grid;
  /// The page shows places, costs and rules in these units. Its requests name cells.
  Coordinates coordinates;
  /// These lines begin a downloaded map, and say where it lies.
  std::string place_lines;
};

/// This is a run of consecutive cells in reading order, all painted with one cost.
struct PaintedRun {
  CellIndex first = 0;
  CellIndex count = 0;
  double cost = wall;

  friend bool operator==(PaintedRun, PaintedRun) = default;
};

/// This is the whole state of a page. Every request carries it, so tabs cannot disturb each other.
struct PageRequest {
  std::string tab;
  std::vector<PaintedRun> edits;
  Rules rules;
  Words algorithms;
  Point start;
  /// There is always at least one goal.
  std::vector<Point> goals;
  bool smooths = false;
  bool wants_field = false;
  /// These ask for the steps of each search, to animate it, and for per-cell overlays such as
  /// costs. The page omits both while the mouse is dragged, which they would slow down.
  bool wants_events = false;
  bool wants_layers = false;
};

/// Parses a `Question` of viewer/engine.js. Throws an `Error` if it is malformed, or asks for a
/// plugin that the command line did not name.
[[nodiscard]] PageRequest read_page_request(const std::string& text, const ViewedMap& map);

[[nodiscard]] std::string read_tab_name(const std::string& text);

/// Returns the algorithms that a page may ask for by name: all except `plugin`.
[[nodiscard]] std::vector<AlgorithmInfo> built_in_algorithms();

[[nodiscard]] bool is_plugin(const std::string& algorithm);

/// Throws an `Error` if there are more algorithms than a page has panels for.
void require_few_algorithms(const Words& algorithms);

/// True if a page may change this rule. Those that say what the map is stay as they were `given`.
[[nodiscard]] bool is_in_menu(const Rule& rule, Rules given);

}  // namespace gridpath::cli
