#include "draw/sheet.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath {
namespace {

/// Larger maps are shrunk to this side, and smaller ones enlarged up to the other.
constexpr int largest_side = 1024;
constexpr int pleasant_side = 800;
constexpr int largest_zoom = 64;
constexpr int most_columns = 3;

}  // namespace

Sheet::Sheet(const Scene& scene, int caption_height)
    : panels(panels_of(scene, {largest_side, largest_side})), headroom(caption_height) {
  const auto [width, height] = panels.front().ground.extent();
  const int zoom =
      std::clamp(static_cast<int>(std::lround(1.0 * pleasant_side / std::max(width, height))), 1,
                 largest_zoom);
  pen = {.zoom = zoom,
         .path_radius = std::max(2, zoom / 10),
         .end_radius = std::max(10, zoom * 3 / 10),
         .node_radius = zoom < 6 ? 5 : 0};
  columns = panels.size() == 4 ? 2 : std::min(static_cast<int>(panels.size()), most_columns);
  panel_extent = {width * zoom, height * zoom};
}

Extent Sheet::extent() const {
  const Point last = corner_of(panels.size() - 1);
  return {gap + (columns * (panel_extent.width + gap)), last.y + panel_extent.height + gap};
}

Point Sheet::corner_of(std::size_t number) const {
  const auto place = static_cast<int>(number);
  return {gap + (place % columns * (panel_extent.width + gap)),
          gap + headroom + (place / columns * (headroom + panel_extent.height + gap))};
}

}  // namespace gridpath
