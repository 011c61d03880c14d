#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/canvas.hpp"

namespace gridpath::tiled {

/// Makes walls and costs of the objects in a map's object layers.
class ObjectLayers {
 public:
  struct Outcome {
    bool has_laid = false;
    /// True if an object was left out because nothing says whether it is a wall.
    bool is_ambiguous = false;
  };

  ObjectLayers(const Canvas& canvas, Templates& templates)
      : canvas_(&canvas), templates_(&templates) {}

  /// Adds a layer's objects to the map. If `is_named`, the user has chosen the layer, and its
  /// shapes are walls unless a property says otherwise.
  Outcome lay(const Layer& layer, bool is_named);
  void review(std::vector<std::string>& notes) const;

 private:
  /// Returns the outlines on screen, less the layer's offset. Only tile objects have a
  /// `flagged_id`.
  [[nodiscard]] std::vector<Outline> outlines_of(const Object& object, std::uint32_t flagged_id,
                                                 double cost, const Projection& projection) const;
  void lay_object(const Object& object, std::uint32_t flagged_id, double cost, const Layer& layer);

  const Canvas* canvas_;
  Templates* templates_;
  std::size_t passed_over_ = 0;
};

}  // namespace gridpath::tiled
