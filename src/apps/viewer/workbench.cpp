#include "viewer/workbench.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "viewer/live_page.hpp"

namespace gridpath::cli {
namespace {

/// The server does not learn that a tab was closed, so it lets go of all but the latest.
constexpr std::size_t most_kept_tabs = 4;

}  // namespace

Json Workbench::answer(const std::string& request_text) {
  const PageRequest request = read_page_request(request_text, *map_);
  std::unique_lock turn(plugin_turn_, std::defer_lock);
  if (std::ranges::any_of(map_->algorithms, is_plugin)) {
    turn.lock();
  }
  // The map comes first, since a tab that is let go may be the last that holds it.
  std::shared_ptr<EditedMap> map = map_for(request);
  Json json = tab_named(request.tab)->answer(request, std::move(map));
  Words able;
  for (std::size_t place = 0; place < request.algorithms.size(); ++place) {
    if (!json["searches"][place].contains("refusal")) {
      able.push_back(request.algorithms[place]);
    }
  }
  json.update(command_on_screen(*map_, request, able));
  return json;
}

Json Workbench::progress_of(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(tabs_, tab, &NamedTab::name);
  return found == tabs_.end() ? Json() : found->tab->progress().to_json();
}

void Workbench::cancel(const std::string& tab) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(tabs_, tab, &NamedTab::name); found != tabs_.end()) {
    found->tab->progress().cancel();
  }
}

std::shared_ptr<Tab> Workbench::tab_named(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(tabs_, name, &NamedTab::name); found != tabs_.end()) {
    tabs_.splice(tabs_.begin(), tabs_, found);
  } else {
    tabs_.push_front({name, std::make_shared<Tab>()});
  }
  // A tab that is being answered has a second owner, and stays so that it can be cancelled.
  std::size_t place = 0;
  tabs_.remove_if([&](const NamedTab& entry) {
    return ++place > most_kept_tabs && entry.tab.use_count() == 1;
  });
  return tabs_.front().tab;
}

std::shared_ptr<EditedMap> Workbench::map_for(const PageRequest& request) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(maps_, [](const std::weak_ptr<EditedMap>& map) { return map.expired(); });
  for (const std::weak_ptr<EditedMap>& known : maps_) {
    if (std::shared_ptr<EditedMap> map = known.lock(); map && map->is_shown_by(request)) {
      return map;
    }
  }
  auto map = std::make_shared<EditedMap>(map_->grid, request);
  maps_.push_back(map);
  return map;
}

}  // namespace gridpath::cli
