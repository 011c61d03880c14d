#include <algorithm>
#include <cstddef>

#include "draw/palette.hpp"
#include "draw/panel.hpp"
#include "draw/pictures.hpp"
#include "draw/raster.hpp"

namespace gridpath {
namespace {

constexpr int largest_dot = 3;
constexpr int caption_strip_height = (letter_box.height + 1) * largest_dot;

/// Returns an image of `caption`, in letters small enough for the layout's longest caption to fit.
Raster caption_strip(const PanelLayout& layout, const std::string& caption) {
  int longest = 1;
  for (const Panel& panel : layout.panels) {
    longest = std::max(longest, static_cast<int>(panel.caption.size()));
  }
  const int width = layout.panel_extent.width;
  const int dot = std::clamp(width / (longest * letter_box.width), 1, largest_dot);
  Raster strip({width, layout.caption_room}, paper_colour);
  write_text(strip, {0, layout.caption_room - ((letter_box.height + 1) * dot)}, caption, dot,
             colour_index_of({.walls = MapPixel::levels - 1}));
  return strip;
}

}  // namespace

std::string png_picture(const Scene& scene) {
  const PanelLayout layout(scene, scene.searches.empty() ? 0 : caption_strip_height);
  Raster picture(layout.extent(), paper_colour);
  for (std::size_t number = 0; number < layout.panels.size(); ++number) {
    picture.paste(flatten(layout.panels[number], layout.sizes), layout.corner_of(number));
    picture.paste(caption_strip(layout, layout.panels[number].caption),
                  layout.corner_of(number) - Point{0, layout.caption_room});
  }
  return picture.to_png();
}

}  // namespace gridpath
