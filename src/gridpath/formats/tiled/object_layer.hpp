#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridpath/formats/tiled/document.hpp"
#include "gridpath/formats/tiled/outline.hpp"

namespace gridpath::tiled {

/// Makes walls of the rectangles, ellipses and polygons of a map's object layers.
class ObjectWalls {
 public:
  /// `origin` is the map's cell that is the stack's first.
  ObjectWalls(const JsonEntry& map, Point origin, LayerStack& stack)
      : map_(map), origin_(origin), filler_(stack) {}

  /// `offset` is that of the layer, in pixels.
  void lay(const JsonEntry& layer, PlanePoint offset);
  void review(std::vector<std::string>& notes) const;

 private:
  /// The object's own member, or else its template's.
  [[nodiscard]] std::optional<JsonEntry> member(const JsonEntry& object, std::string_view key);
  [[nodiscard]] double number(const JsonEntry& object, std::string_view key);
  /// In pixels from its own place, before it is turned. Empty if it is no wall.
  [[nodiscard]] std::vector<PlanePoint> outline_of(const JsonEntry& object);

  JsonEntry map_;
  Point origin_;
  OutlineFiller filler_;
  std::map<std::filesystem::path, Document> templates_;
  std::size_t passed_over_ = 0;
};

}  // namespace gridpath::tiled
