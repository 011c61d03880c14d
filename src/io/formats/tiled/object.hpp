#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/tiled/document.hpp"
#include "formats/tiled/outline.hpp"
#include "formats/tiled/projection.hpp"

namespace gridpath::tiled {

/// An object of a layer, or a collision shape of a tile.
struct Object {
  JsonEntry own;
  /// The object in its template, and the whole template.
  std::optional<JsonEntry> base;
  std::optional<JsonEntry> template_root;

  /// The object's own member, or else its template's.
  [[nodiscard]] std::optional<JsonEntry> find(std::string_view key) const;
  [[nodiscard]] double number_of(std::string_view key) const;
  [[nodiscard]] std::string_view class_name() const;

  /// Whether it is a rectangle, ellipse, capsule, polygon or polyline, and no point, text or tile.
  [[nodiscard]] bool is_shape() const;
  /// In pixels from the object's place. A text gives its box, and a point a line of no length.
  [[nodiscard]] Outline outline() const;
  /// Takes an outline on screen, relative to the object's place, then turns it and moves it there.
  [[nodiscard]] Outline placed(const Outline& outline, const Projection& projection) const;
  [[nodiscard]] Outline outline_on_screen(const Projection& projection) const;
};

/// Holds the templates that objects name.
class Templates {
 public:
  [[nodiscard]] Object resolve(const JsonEntry& object);

 private:
  std::map<std::filesystem::path, Document> documents_;
};

/// The class of a tile or an object, which Tiled 1.9 alone did not save as its `type`.
[[nodiscard]] std::string_view class_of(const JsonEntry& holder);

}  // namespace gridpath::tiled
