#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "draw/heat_map.hpp"
#include "draw/pictures.hpp"
#include "draw/raster.hpp"
#include "files/base64.hpp"
#include "report/escape.hpp"

namespace gridpath {
namespace {

/// This lays out a heat map with its legend below it. Lengths are in pixels.
struct HeatMapLayout {
  static constexpr int margin = 12;
  static constexpr int swatch_width = 72;
  static constexpr int swatch_height = 18;

  explicit HeatMapLayout(const FieldScene& scene) : map(scene, {1024, 1024}) {}

  [[nodiscard]] Point swatch(int band) const {
    return {margin + (band * swatch_width), map.enlarged_extent().height + (2 * margin)};
  }
  [[nodiscard]] Extent extent(int least_width, int text_height) const {
    return {std::max(
                {map.enlarged_extent().width + (2 * margin), swatch(map.bands + 1).x, least_width}),
            swatch(0).y + swatch_height + text_height + margin};
  }
  [[nodiscard]] int source_radius() const { return std::max(6, map.zoom / 4); }

  HeatMap map;
};

std::string meaning_of(const FieldScene& scene) {
  return scene.flow == Flow::to ? "cost to the nearest goal" : "cost from the nearest start";
}

std::string legend_element(const HeatMapLayout& layout, std::span<const Colour> colours,
                           std::string_view caption) {
  std::string text = R"(<g class="legend" font-size="14">)";
  for (int band = 0; band <= layout.map.bands; ++band) {
    const auto [x, y] = layout.swatch(band);
    if (band < layout.map.bands) {
      text += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", x, y,
                          HeatMapLayout::swatch_width, HeatMapLayout::swatch_height,
                          hex_of(colours[band]));
    }
    text += fmt::format(R"(<text x="{}" y="{}">{}</text>)", x, y + 34, layout.map.label(band));
  }
  return text +
         fmt::format(
             R"(<text x="{}" y="{}">{}; arrows lead to the red dots; grey is not reached{}</text></g>)"
             "\n",
             HeatMapLayout::margin, layout.swatch(0).y + 56, caption,
             layout.map.has_margin ? "; mauve is too near a wall" : "");
}

}  // namespace

std::string field_svg(const FieldScene& scene) {
  const HeatMapLayout layout(scene);
  const HeatMap& map = layout.map;
  const std::vector<Colour> colours = map.colours();
  const Extent extent = layout.extent(map.has_margin ? 780 : 600, 40);
  std::string text = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\">\n"
      "<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n"
      "<g transform=\"translate({3},{3})\">\n<image width=\"{4}\" height=\"{5}\" "
      "style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{6}\"/>\n",
      extent.width, extent.height, xml_text(scene.title), HeatMapLayout::margin,
      map.enlarged_extent().width, map.enlarged_extent().height,
      encode_base64(map.enlarged().to_png(colours)));
  text += strokes_element("contours", map.contours(), 1, 1.3, colours[HeatMap::contour_colour]);
  text +=
      strokes_element("arrows", map.arrows(*scene.field), 1, 1.3, colours[HeatMap::arrow_colour]);
  text += link_elements(map.links, map.scale(), map.origin());
  for (const Point source : scene.sources) {
    text += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="#fff"/>)",
                        map.centre_of(source).x, map.centre_of(source).y, layout.source_radius(),
                        hex_of(colours[HeatMap::source_colour]));
  }
  return text + "</g>\n" + legend_element(layout, colours, meaning_of(scene)) + "</svg>\n";
}

std::string field_png(const FieldScene& scene) {
  const HeatMapLayout layout(scene);
  const HeatMap& map = layout.map;
  Raster background = map.enlarged();
  draw_strokes(background, map.contours(), 1, 0, HeatMap::contour_colour);
  draw_strokes(background, map.arrows(*scene.field), 1, map.zoom < 40 ? 0 : 1,
               HeatMap::arrow_colour);
  draw_links(background, map.links, map.scale(), HeatMap::first_link_colour, map.origin());
  for (const Point source : scene.sources) {
    background.fill_disc(map.centre_of(source), layout.source_radius(), HeatMap::source_colour);
  }
  Raster picture(layout.extent(0, 22), HeatMap::blank_colour);
  picture.paste(background, {HeatMapLayout::margin, HeatMapLayout::margin});
  for (int band = 0; band <= map.bands; ++band) {
    if (band < map.bands) {
      picture.paste(Raster({HeatMapLayout::swatch_width, HeatMapLayout::swatch_height},
                           static_cast<ColourIndex>(band)),
                    layout.swatch(band));
    }
    write_text(picture, layout.swatch(band) + Point{0, HeatMapLayout::swatch_height + 6},
               map.label(band), 2, HeatMap::arrow_colour);
  }
  return picture.to_png(map.colours());
}

std::string field_page(const FieldScene& scene) {
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n"
      "<style>svg {{ max-width: 100%; height: auto }}</style>\n{}</html>\n",
      xml_text(scene.title), field_svg(scene));
}

std::string field_text(const FieldScene& scene, Screen screen) {
  HeatMap map(scene, Screen{screen.window}.capacity());
  for (const Point source : scene.sources) {
    map.background.set(map.pixel_of(source), HeatMap::source_colour);
  }
  std::string text;
  for_each_point(map.background.extent(), [&](Point pixel) {
    text += std::string_view("0123456789#.  * x")[map.background.at(pixel)];
    text += pixel.x + 1 == map.background.extent().width ? "\n" : "";
  });
  text +=
      fmt::format("a digit is the {} (*) in steps of {}; . is not reached{}\n", meaning_of(scene),
                  map.label(1), map.has_margin ? "; x is too near a wall" : "");
  if (map.window.extent() != scene.grid->extent()) {
    text += fmt::format("the top left is {}\n", to_string(map.window.first));
  }
  return text + (map.block > 1 ? fmt::format("scale 1:{}\n", map.block) : "");
}

}  // namespace gridpath
