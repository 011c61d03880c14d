#include "draw/viewer_page.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "draw/relief.hpp"
#include "draw/strokes.hpp"
#include "draw/viewer_source.hpp"
#include "files/base64.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"
#include "gridpath/error.hpp"
#include "gridpath/observer.hpp"
#include "report/escape.hpp"
#include "report/json.hpp"
#include "search/solver.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Escapes every `<`, so that no name in the JSON can end the script element that holds it.
std::string script_safe(std::string_view json) {
  std::string text;
  for (const char letter : json) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

template <class Number>
std::string packed_costs(const Grid& grid) {
  std::vector<Number> costs;
  costs.reserve(grid.extent().cell_count());
  for_each_point(grid.extent(),
                 [&](Point cell) { costs.push_back(static_cast<Number>(grid.cost(cell))); });
  return packed_numbers(costs);
}

Json pair_json(PlanePoint point) { return {point.x, point.y}; }

/// Returns where the cells lie, as `PlaneData` of viewer/data.js.
Json plane_json(const MapPlane& plane) {
  const auto [x, y] = plane.centre_of({0, 0});
  const PlanePoint below = plane.centre_of({0, 1});
  const PlanePoint right = plane.centre_of({1, 0});
  const PlanePoint pitch{(plane.centre_of({2, 0}).x - x) / 2, (plane.centre_of({0, 2}).y - y) / 2};
  Json corners = Json::array();
  for (const PlanePoint corner : plane.corners_of({0, 0})) {
    corners.push_back({corner.x - x, corner.y - y});
  }
  const auto [width, height] = plane.lattice().extent();
  const Point period = plane.lattice().period();
  return {{"size", pair_json(plane.size())},
          {"first", {x, y}},
          {"pitch", pair_json(pitch)},
          {"shifts", {pair_json({0, below.x - x}), pair_json({0, right.y - y})}},
          {"corners", std::move(corners)},
          {"period", {period.x == 0 ? 0 : width * pitch.x, period.y == 0 ? 0 : height * pitch.y}},
          {"lists_cells", !plane.is_regular()}};
}

Json strokes_json(std::span<const Stroke> strokes) {
  std::vector<float> ends;
  for (const auto& [from, to] : strokes) {
    for (const double part : {from.x, from.y, to.x, to.y}) {
      ends.push_back(static_cast<float>(part));
    }
  }
  return ends.empty() ? Json() : Json(packed_numbers(ends));
}

/// Returns the heights and the links, as `RuleLayerData` of viewer/data.js.
Json rule_layers_json(const MapPlane& plane, Rules rules) {
  const LinkStrokes links = strokes_of(rules.links, plane);
  Json json{{"fences", strokes_json(links.fences)},
            {"arrows", strokes_json(links.arrows)},
            {"portals", strokes_json(links.portals)},
            {"heights", nullptr},
            {"relief", nullptr}};
  if (const Elevation* const elevation = rules.elevation) {
    json["heights"] = packed_numbers(
        std::vector<float>(elevation->heights().begin(), elevation->heights().end()));
    json["relief"] = packed_numbers(shaded_relief(*elevation, whole(plane.lattice().extent()), 1));
  }
  return json;
}

/// The viewer takes this many expanded and generated nodes a search, as it holds all in memory.
constexpr std::size_t most_events = 10'000'000;

/// This records the nodes that a search generates and expands, in one array for each attribute. To
/// compress well, a cell is stored as an offset from the previous one, and a parent from its child.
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

void require_viewable(Extent extent) {
  if (extent.cell_count() > most_viewer_cells) {
    throw Error(fmt::format(
        "the viewer takes maps of up to {} cells, and this has {}; draw an .svg or a .png",
        most_viewer_cells, extent.cell_count()));
  }
}

std::string packed_bytes(std::span<const std::byte> bytes) {
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 4) != Z_OK) {
    throw std::bad_alloc();
  }
  return encode_base64({deflated.data(), size});
}

Json map_json(const Grid& grid, bool is_exact) {
  Json costs;
  if (grid.has_costs()) {
    costs = is_exact ? packed_costs<double>(grid) : packed_costs<float>(grid);
  }
  return {{"width", grid.width()},
          {"height", grid.height()},
          {"free", packed_numbers(grid.costs().free_flags())},
          {"costs", std::move(costs)}};
}

Json margins_json(const Grid& grid, Rules rules) {
  const std::optional<Grid> margined = map_with_margins(grid, rules);
  return margined ? map_json(*margined) : Json();
}

Json command_json(const PageCommand& command) {
  Json json{{"text", command.text}};
  if (command.download_contents) {
    json["download"] = {{"name", command.download_name},
                        {"contents", packed_numbers(command.download_contents())}};
  }
  return json;
}

std::string viewer_page(std::string_view title, const Grid& grid, Rules rules, Json content) {
  require_viewable(grid.extent());
  content["title"] = title;
  const MapPlane plane(grid.extent(), rules);
  content["plane"] = plane_json(plane);
  content["rule_layers"] = rule_layers_json(plane, rules);
  content["map"] = map_json(grid, content.contains("live"));
  return fmt::format(
      fmt::runtime(viewer_html), fmt::arg("title", xml_text(title)),
      fmt::arg("policy", content.contains("live") ? "script-src 'unsafe-inline'; connect-src 'self'"
                                                  : "script-src 'unsafe-inline'"),
      fmt::arg("style", viewer_style), fmt::arg("data", script_safe(to_line(content))),
      fmt::arg("script", viewer_script));
}

Json search_json(const DrawnSearch& search) {
  Json path = Json::array();
  for (const PlanePoint bend : search.path) {
    path.push_back({bend.x - 0.5, bend.y - 0.5});  // The viewer draws between centres.
  }
  return {{"label", search.label},
          {"status", name_of(search.reported.status)},
          {"cost", search.path.empty() ? Json() : Json(search.reported.cost)},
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
  return viewer_page(scene.title, *scene.grid, scene.rules,
                     {{"command", command_json(scene.solve_command)},
                      {"ground", margins_json(*scene.grid, scene.rules)},
                      {"ends", ends},
                      {"stops", points_json(scene.stops)},
                      {"taken", points_json(scene.taken)},
                      {"searches", std::move(searches)}});
}

}  // namespace gridpath
