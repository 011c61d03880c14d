#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/view/page_request.hpp"
#include "cli/view/progress.hpp"
#include "gridpath/pathfinder.hpp"
#include "gridpath/report/json.hpp"

namespace gridpath::cli {

/// Answers the live viewer, one request at a time. It keeps what it has prepared for as long as the
/// edits and the rules stay the same.
class Workbench {
 public:
  explicit Workbench(const ViewedMap& map) : map_(&map), grid_(map.grid) {}

  /// `Answer` of viewer/engine.js. What only one algorithm refuses is told in its place there.
  [[nodiscard]] Json answer(const std::string& request_text);
  /// The edited map, as CSV.
  [[nodiscard]] std::string map_file(const std::string& request_text) const;

  [[nodiscard]] SharedProgress& progress() { return progress_; }

 private:
  void adopt(const PageRequest& request);
  [[nodiscard]] Search& search_for(const std::string& algorithm);
  [[nodiscard]] Json search_answer(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] Json search_or_refusal(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] const Field& field_to(Point goal);

  const ViewedMap* map_;
  SharedProgress progress_;
  std::mutex turn_;
  // What the grid, the searches and the field were made for.
  std::vector<PaintedRun> edits_;
  Rules rules_;
  Grid grid_;
  std::map<std::string, Search> searches_;
  std::optional<Field> field_;
  /// Nothing while the field is not whole.
  std::optional<Point> field_goal_;
};

}  // namespace gridpath::cli
