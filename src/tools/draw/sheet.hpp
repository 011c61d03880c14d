#pragma once

#include <cstddef>
#include <vector>

#include "draw/panel.hpp"
#include "draw/scene.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Panels laid out in rows for an image file. Lengths are in pixels.
struct Sheet {
  static constexpr int gap = 12;

  /// `caption_height` is left free above each panel.
  Sheet(const Scene& scene, int caption_height);

  [[nodiscard]] Extent extent() const;
  /// The top left of a panel's ground.
  [[nodiscard]] Point corner_of(std::size_t number) const;

  std::vector<Panel> panels;
  Pen pen;
  int columns = 1;
  int headroom;
  /// Of a panel's ground.
  Extent panel_extent;
};

}  // namespace gridpath
