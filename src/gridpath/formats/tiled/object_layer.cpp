#include "gridpath/formats/tiled/object_layer.hpp"

#include <numbers>

namespace gridpath::tiled {
namespace {

std::vector<PlanePoint> ellipse_in(double width, double height) {
  constexpr int corner_count = 128;
  std::vector<PlanePoint> corners(corner_count);
  for (int corner = 0; corner < corner_count; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corner_count;
    corners[corner] = {width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2};
  }
  return corners;
}

/// An isometric map counts both of its own axes in tile heights. Offsets and turns are on screen.
struct Projection {
  double tile_width;
  double tile_height;
  bool is_isometric;

  [[nodiscard]] PlanePoint on_screen(PlanePoint pixels) const {
    return is_isometric ? PlanePoint{(pixels.x - pixels.y) * tile_width / tile_height / 2,
                                     (pixels.x + pixels.y) / 2}
                        : pixels;
  }

  [[nodiscard]] PlanePoint in_cells(PlanePoint screen) const {
    const double across = screen.x / tile_width;
    const double down = screen.y / tile_height;
    return is_isometric ? PlanePoint{down + across, down - across} : PlanePoint{across, down};
  }
};

}  // namespace

void ObjectWalls::lay(const JsonEntry& layer, PlanePoint offset) {
  const auto side = [this](std::string_view key) -> double {
    return map_.at(key).whole(1, 1 << 20);
  };
  const Projection projection{side("tilewidth"), side("tileheight"),
                              map_.text_of("orientation") == "isometric"};
  for (const JsonEntry& object : layer.items_of("objects")) {
    std::vector<PlanePoint> corners = outline_of(object);
    if (corners.empty()) {
      ++passed_over_;
      continue;
    }
    const PlanePoint pivot = projection.on_screen({number(object, "x"), number(object, "y")});
    const double angle = number(object, "rotation") * std::numbers::pi / 180;
    for (PlanePoint& corner : corners) {
      const auto [x, y] = projection.on_screen(corner);
      const PlanePoint cell =
          projection.in_cells({offset.x + pivot.x + (x * std::cos(angle)) - (y * std::sin(angle)),
                               offset.y + pivot.y + (x * std::sin(angle)) + (y * std::cos(angle))});
      corner = {cell.x - origin_.x, cell.y - origin_.y};
    }
    passed_over_ += filler_.fill(corners) ? 0 : 1;
  }
}

void ObjectWalls::review(std::vector<std::string>& notes) const {
  if (passed_over_ > 0) {
    notes.push_back(
        concat(counted(passed_over_, "object"),
               " made no wall; points, lines, texts, tiles and shapes off the map never do"));
  }
}

std::optional<JsonEntry> ObjectWalls::member(const JsonEntry& object, std::string_view key) {
  const std::string source(object.text_of("template"));
  if (std::optional<JsonEntry> own = object.find(key); own || source.empty()) {
    return own;
  }
  const std::filesystem::path path =
      canonical(named_file(map_.place().file, source, "the template"));
  if (!templates_.contains(path)) {
    templates_.emplace(path, read_document(path));
  }
  return templates_.at(path).root().at("object").find(key);
}

double ObjectWalls::number(const JsonEntry& object, std::string_view key) {
  const std::optional<JsonEntry> found = member(object, key);
  return found ? found->number() : 0;
}

std::vector<PlanePoint> ObjectWalls::outline_of(const JsonEntry& object) {
  if (const std::optional<JsonEntry> polygon = member(object, "polygon")) {
    std::vector<PlanePoint> corners;
    for (const JsonEntry& corner : polygon->items()) {
      corners.push_back({corner.number_of("x"), corner.number_of("y")});
    }
    return corners;
  }
  const double width = number(object, "width");
  const double height = number(object, "height");
  if (width == 0 || height == 0 || member(object, "gid") || member(object, "text")) {
    return {};
  }
  if (const std::optional<JsonEntry> round = member(object, "ellipse");
      round && round->tree().text != "false") {
    return ellipse_in(width, height);
  }
  return {{0, 0}, {width, 0}, {width, height}, {0, height}};
}

}  // namespace gridpath::tiled
