#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/tiled/document.hpp"
#include "formats/tiled/geometry.hpp"

namespace gridpath::tiled {

/// Describes an object of a layer, or a collision shape of a tile.
struct Object {
  JsonEntry own;
  /// If the object has a template, these are the object in the template and the whole template.
  std::optional<JsonEntry> base;
  std::optional<JsonEntry> template_root;

  /// Returns the object's own member `key`, or else its template's.
  [[nodiscard]] std::optional<JsonEntry> find(std::string_view key) const;
  [[nodiscard]] double number_of(std::string_view key) const;
  [[nodiscard]] std::string_view class_name() const;

  /// True for a rectangle, ellipse, capsule, polygon or polyline, and not a point, text or tile.
  [[nodiscard]] bool is_shape() const;
  /// Returns the outline in pixels from the object's position. A point gives a line of no length.
  [[nodiscard]] Outline outline() const;
  /// Returns an on-screen `outline`, rotated by the object's angle and moved to its position.
  [[nodiscard]] Outline placed(const Outline& outline, const Projection& projection) const;
  [[nodiscard]] Outline outline_on_screen(const Projection& projection) const;
};

class Templates {
 public:
  [[nodiscard]] Object resolve(const JsonEntry& object);

 private:
  std::map<std::filesystem::path, Document> documents_;
};

/// Returns the class of a tile or an object. Tiled 1.9 saved it as `class`, all others as `type`.
[[nodiscard]] std::string_view class_of(const JsonEntry& holder);

}  // namespace gridpath::tiled
