#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "report/json.hpp"
#include "viewer/edited_map.hpp"

namespace gridpath::cli {

/// This answers one tab of the live viewer. It keeps its searches and its field for as long as the
/// edits and the rules stay the same.
class Tab {
 public:
  /// Runs a request on `map`. Returns the searches, the distance field and the wall margins, as in
  /// `Answer` of viewer/engine.js. An algorithm that cannot run gets a `refusal` for its search.
  [[nodiscard]] Json answer(const PageRequest& request, std::shared_ptr<EditedMap> map);

  [[nodiscard]] SharedProgress& progress() { return progress_; }

 private:
  struct PreparedSearch {
    std::shared_ptr<const SharedPathfinder> pathfinder;
    std::optional<Search> search;
  };

  void drop_stale_searches(const PageRequest& request, std::shared_ptr<EditedMap> map);
  [[nodiscard]] Search& search_for(const std::string& algorithm);
  [[nodiscard]] Json search_answer(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] Json search_or_refusal(const std::string& algorithm, const PageRequest& request);
  [[nodiscard]] const Field& field_for(const PageRequest& request);
  [[nodiscard]] Json field_answer(const PageRequest& request);

  SharedProgress progress_;
  std::mutex request_mutex_;
  std::shared_ptr<EditedMap> map_;
  std::map<std::string, PreparedSearch> searches_;
  std::optional<Field> field_;
  /// These are the goals that `field_` was computed for. They are empty while it is incomplete.
  std::vector<Point> field_goals_;
};

/// This passes each request of the live viewer to its `Tab`, from any number of threads. A tab
/// never cancels another's work, and waits for it only if a plugin is loaded.
class TabManager {
 public:
  explicit TabManager(const ViewedMap& map) : map_(&map) {}

  /// Returns the `Answer` of viewer/engine.js for a page's request.
  [[nodiscard]] Json answer(const std::string& request_text);

  /// Returns the `Progress` of viewer/engine.js, or null for a tab that has not asked yet.
  [[nodiscard]] Json progress_of(const std::string& tab);
  void cancel(const std::string& tab);

 private:
  struct NamedTab {
    std::string name;
    std::shared_ptr<Tab> tab;
  };

  [[nodiscard]] std::shared_ptr<Tab> tab_named(const std::string& name);
  [[nodiscard]] std::shared_ptr<EditedMap> map_for(const PageRequest& request);

  const ViewedMap* map_;
  /// A plugin may not be thread-safe, so if one is loaded every request holds this mutex.
  std::mutex plugin_mutex_;
  /// This mutex guards `tabs_` and `maps_`.
  std::mutex mutex_;
  /// This lists the browser tabs, starting with the one that sent the latest request.
  std::list<NamedTab> tabs_;
  std::vector<std::weak_ptr<EditedMap>> maps_;
};

}  // namespace gridpath::cli
