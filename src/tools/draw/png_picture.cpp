#include "draw/png_picture.hpp"

#include <algorithm>
#include <cstddef>

#include "draw/ink.hpp"
#include "draw/lettering.hpp"
#include "draw/panel.hpp"
#include "draw/raster.hpp"
#include "draw/sheet.hpp"

namespace gridpath {
namespace {

constexpr int largest_dot = 3;
constexpr int caption_strip_height = (letter_box.height + 1) * largest_dot;

/// In letters that are small enough for the longest caption to fit above its panel.
Raster caption_strip(const Sheet& sheet, const std::string& caption) {
  int longest = 1;
  for (const Panel& panel : sheet.panels) {
    longest = std::max(longest, static_cast<int>(panel.caption.size()));
  }
  const int width = sheet.panel_extent.width;
  const int dot = std::clamp(width / (longest * letter_box.width), 1, largest_dot);
  Raster strip({width, sheet.headroom}, paper_ink);
  write_text(strip, {0, sheet.headroom - ((letter_box.height + 1) * dot)}, caption, dot,
             ink_of({.walls = Ground::levels - 1}));
  return strip;
}

}  // namespace

std::string png_picture(const Scene& scene) {
  const Sheet sheet(scene, scene.searches.empty() ? 0 : caption_strip_height);
  Raster picture(sheet.extent(), paper_ink);
  for (std::size_t number = 0; number < sheet.panels.size(); ++number) {
    picture.paste(flatten(sheet.panels[number], sheet.pen), sheet.corner_of(number));
    picture.paste(caption_strip(sheet, sheet.panels[number].caption),
                  sheet.corner_of(number) - Point{0, sheet.headroom});
  }
  return picture.to_png();
}

}  // namespace gridpath
