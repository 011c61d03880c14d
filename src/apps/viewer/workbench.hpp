#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "viewer/tab.hpp"

namespace gridpath::cli {

/// Answers the tabs of the live viewer, from any number of threads. A tab never waits for the work
/// of another, and never cancels it.
class Workbench {
 public:
  explicit Workbench(const ViewedMap& map) : map_(&map) {}

  /// `Answer` of viewer/engine.js.
  [[nodiscard]] Json answer(const std::string& request_text);

  /// `Progress` of viewer/engine.js, or null for a tab that has not asked yet.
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
  /// A plugin may not be fit for threads, so with one all requests take turns.
  std::mutex plugin_turn_;
  /// Guards the two lists.
  std::mutex mutex_;
  /// The one that asked last is first.
  std::list<NamedTab> tabs_;
  std::vector<std::weak_ptr<EditedMap>> maps_;
};

}  // namespace gridpath::cli
