#include "draw/search_page.hpp"

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "draw/viewer_page.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "gridpath/error.hpp"
#include "gridpath/observer.hpp"
#include "report/json.hpp"
#include "search/solver.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// A browser has to hold them all.
constexpr std::size_t most_events = 10'000'000;

/// Keeps a search in columns, which deflate far better than records. For the same reason a cell is
/// kept as its distance from the one before, and a parent as its distance from the cell.
class EventColumns final : public SearchObserver {
 public:
  explicit EventColumns(Extent extent) : extent_(extent) {}

  void on_reach(Point at, Point parent, double g, double h) override {
    add(at, false);
    parents_.push_back(number_of(parent) - number_of(at));
    g_.push_back(static_cast<float>(g));
    h_.push_back(static_cast<float>(h));
  }

  void on_expand(Point at) override { add(at, true); }

  [[nodiscard]] Json packed() const {
    return {{"expands", packed_numbers(expands_)},
            {"cells", packed_numbers(cells_)},
            {"parents", packed_numbers(parents_)},
            {"g", packed_numbers(g_)},
            {"h", packed_numbers(h_)}};
  }

 private:
  [[nodiscard]] std::int32_t number_of(Point at) const {
    return static_cast<std::int32_t>(extent_.index_of(at));
  }

  void add(Point at, bool is_expansion) {
    if (cells_.size() == most_events) {
      throw Error(
          fmt::format("the viewer takes searches of up to {} events; draw an .svg or a "
                      ".png, or stop the search with --max-expanded",
                      most_events));
    }
    expands_.push_back(is_expansion ? 1 : 0);
    cells_.push_back(number_of(at) - std::exchange(last_cell_, number_of(at)));
  }

  Extent extent_;
  std::int32_t last_cell_ = 0;
  std::vector<std::uint8_t> expands_;
  std::vector<std::int32_t> cells_;
  std::vector<std::int32_t> parents_;
  std::vector<float> g_;
  std::vector<float> h_;
};

}  // namespace

Json search_json(const DrawnSearch& search) {
  Json path = Json::array();
  for (const PlanePoint bend : search.path) {
    path.push_back({bend.x - 0.5, bend.y - 0.5});  // The viewer draws between centres.
  }
  return {{"label", search.label},
          {"status", name_of(search.claim.status)},
          {"cost", search.path.empty() ? Json() : Json(search.claim.cost)},
          {"expanded", or_null(if_known(search.counters.expanded))},
          {"path", std::move(path)},
          {"in_plane", search.is_in_plane},
          {"can_trace", search.can_trace},
          {"note", search.reason}};
}

bool fits_viewer(Counters counters) { return counters.expanded + counters.generated < most_events; }

Json events_json(const DrawnSearch& search, Extent extent) {
  EventColumns events(extent);
  search.trace(events);
  return events.packed();
}

std::string search_page(const Scene& scene) {
  require_viewable(scene.grid->extent());
  Json searches = Json::array();
  for (const DrawnSearch& search : scene.searches) {
    searches.push_back(search_json(search));
    if (search.can_trace) {
      searches.back()["events"] = events_json(search, scene.grid->extent());
    }
  }
  const Json ends =
      scene.query ? points_json(std::array{scene.query->start, scene.query->goal}) : Json::array();
  return viewer_page(scene.title, *scene.grid,
                     {{"command", command_json(scene.solve_command)},
                      {"ground", ground_json(*scene.grid, scene.rules)},
                      {"ends", ends},
                      {"stops", points_json(scene.stops)},
                      {"taken", points_json(scene.taken)},
                      {"searches", std::move(searches)}});
}

}  // namespace gridpath
