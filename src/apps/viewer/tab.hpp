#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "report/json.hpp"
#include "viewer/edited_map.hpp"

namespace gridpath::cli {

/// Answers one tab of the live viewer. It keeps its searches and its field for as long as the edits
/// and the rules stay the same.
class Tab {
 public:
  /// The `searches`, `field` and `ground` of `Answer` in viewer/engine.js. What only one algorithm
  /// refuses is told in its place there.
  [[nodiscard]] Json answer(const PageRequest& request, std::shared_ptr<EditedMap> map);

  [[nodiscard]] SharedProgress& progress() { return progress_; }

 private:
  struct Racer {
    std::shared_ptr<const SharedPathfinder> pathfinder;
    std::optional<Search> search;
  };

  void adopt(const PageRequest& request, std::shared_ptr<EditedMap> map);
  [[nodiscard]] Search& search_for(const std::string& algorithm);
  [[nodiscard]] Json search_answer(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] Json search_or_refusal(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] const Field& field_for(const PageRequest& request);
  [[nodiscard]] Json field_answer(const PageRequest& request);

  SharedProgress progress_;
  std::mutex turn_;
  std::shared_ptr<EditedMap> map_;
  std::map<std::string, Racer> racers_;
  std::optional<Field> field_;
  /// Empty while the field is not whole.
  std::vector<Point> field_goals_;
};

}  // namespace gridpath::cli
