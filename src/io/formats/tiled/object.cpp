#include "formats/tiled/object.hpp"

#include <numbers>

#include "files/input_file.hpp"

namespace gridpath::tiled {
namespace {

/// Returns the key that says what kind of object this is, or "" for a rectangle or a tile.
std::string_view kind_in(const JsonEntry& object) {
  for (const char* const kind : {"polygon", "polyline", "ellipse", "capsule", "point", "text"}) {
    if (const std::optional<JsonEntry> mark = object.find(kind);
        mark && mark->tree().text != "false") {
      return kind;
    }
  }
  return "";
}

std::string_view kind_of_object(const Object& object) {
  const std::string_view own = kind_in(object.own);
  return own.empty() && object.base ? kind_in(*object.base) : own;
}

/// Returns a box from 0,0 to `size`, whose corners are quarters of an ellipse with these radii.
Outline rounded_box(PlanePoint size, PlanePoint radii) {
  constexpr int steps = 32;
  Outline outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const PlanePoint centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                            quarter < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= steps; ++step) {
      const double angle = std::numbers::pi / 2 * ((quarter * steps) + step) / steps;
      outline.corners.push_back(
          {centre.x + (radii.x * std::cos(angle)), centre.y + (radii.y * std::sin(angle))});
    }
  }
  return outline;
}

}  // namespace

std::string_view class_of(const JsonEntry& holder) {
  const std::string_view type = holder.text_of("type");
  return type.empty() ? holder.text_of("class") : type;
}

std::optional<JsonEntry> Object::find(std::string_view key) const {
  const std::optional<JsonEntry> found = own.find(key);
  return found || !base ? found : base->find(key);
}

double Object::number_of(std::string_view key) const {
  const std::optional<JsonEntry> found = find(key);
  return found ? found->number() : 0;
}

std::string_view Object::class_name() const {
  return class_of(own).empty() && base ? class_of(*base) : class_of(own);
}

bool Object::is_shape() const {
  const std::string_view kind = kind_of_object(*this);
  if (kind == "point" || kind == "text" || find("gid")) {
    return false;
  }
  return kind.starts_with("poly") || number_of("width") != 0 || number_of("height") != 0;
}

Outline Object::outline() const {
  const std::string_view kind = kind_of_object(*this);
  if (const std::optional<JsonEntry> points = find(kind); points && kind.starts_with("poly")) {
    Outline outline{.is_line = kind == "polyline"};
    for (const JsonEntry& corner : points->items()) {
      outline.corners.push_back({corner.number_of("x"), corner.number_of("y")});
    }
    return outline;
  }
  const PlanePoint size =
      kind == "point" ? PlanePoint{} : PlanePoint{number_of("width"), number_of("height")};
  if (size.x == 0 || size.y == 0) {
    return {{{0, 0}, size}, true};
  }
  if (kind == "capsule") {
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    return rounded_box(size, {std::copysign(radius, size.x), std::copysign(radius, size.y)});
  }
  return kind == "ellipse" ? rounded_box(size, {size.x / 2, size.y / 2}) : rectangle_of(size);
}

Outline Object::placed(const Outline& outline, const Projection& projection) const {
  const PlanePoint pivot = projection.on_screen({number_of("x"), number_of("y")});
  const double angle = number_of("rotation") * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  return outline.moved([&](PlanePoint corner) {
    return PlanePoint{pivot.x + (corner.x * cos) - (corner.y * sin),
                      pivot.y + (corner.x * sin) + (corner.y * cos)};
  });
}

Outline Object::outline_on_screen(const Projection& projection) const {
  return placed(outline().moved([&](PlanePoint corner) { return projection.on_screen(corner); }),
                projection);
}

Object Templates::resolve(const JsonEntry& object) {
  const std::string source(object.text_of("template"));
  if (source.empty()) {
    return {.own = object};
  }
  const std::filesystem::path path =
      canonical(named_file(object.place().file, source, "the template"));
  if (!documents_.contains(path)) {
    documents_.emplace(path, read_document(path));
  }
  const JsonEntry root = documents_.at(path).root();
  return {object, root.at("object"), root};
}

}  // namespace gridpath::tiled
