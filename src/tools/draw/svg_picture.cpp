#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "draw/palette.hpp"
#include "draw/panel.hpp"
#include "draw/pictures.hpp"
#include "draw/raster.hpp"
#include "files/base64.hpp"
#include "files/png_writer.hpp"
#include "grid/point.hpp"
#include "report/escape.hpp"

namespace gridpath {
namespace {

constexpr int caption_height = 48;
/// A map whose SVG paths would take more bytes than this is embedded as a far smaller bitmap.
constexpr std::size_t most_outline_bytes = 150'000;

std::string css_colour(ColourIndex colour) { return hex_of(palette()[colour]); }

/// Returns the image as one SVG path for each colour, made of rectangles one pixel high.
std::string outlines_of(const Raster& background) {
  const auto [width, height] = background.extent();
  std::map<ColourIndex, std::string> runs;
  for (int y = 0; y < height; ++y) {
    for (int first = 0, end = 1; first < width; first = end++) {
      const ColourIndex colour = background.at({first, y});
      while (end < width && background.at({end, y}) == colour) {
        ++end;
      }
      runs[colour] += fmt::format("M{0} {1}h{2}v1H{0}z", first, y, end - first);
    }
  }
  std::string text;
  for (const auto& [colour, outline] : runs) {
    text += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", css_colour(colour), outline);
  }
  return text;
}

/// Returns the cells of a map that is not shrunk, as one SVG path for each colour.
std::string polygons_of(const Raster& background, const MapPlane& plane) {
  std::map<ColourIndex, std::string> polygons;
  for_each_point(background.extent(), [&](Point cell) {
    std::string& outline = polygons[background.at(cell)];
    char command = 'M';
    for (const auto [x, y] : plane.corners_of(cell)) {
      outline += fmt::format("{}{:.2f} {:.2f}", std::exchange(command, ' '), x, y);
    }
    outline += 'z';
  });
  std::string text;
  for (const auto& [colour, outline] : polygons) {
    text += fmt::format(
        "<path class=\"cells\" fill=\"{}\" stroke=\"{}\" stroke-width=\".04\" "
        "shape-rendering=\"auto\" d=\"{}\"/>\n",
        css_colour(colour), css_colour(cell_edge_colour), outline);
  }
  return text;
}

std::string background_element(const Panel& panel, int zoom) {
  constexpr std::size_t most_polygons = 4096;
  Raster background = panel.shaded_background();
  std::string content;
  if (panel.plane.lattice().is_square()) {
    content = outlines_of(background);
  } else if (panel.block == 1 && background.extent().cell_count() <= most_polygons) {
    content = polygons_of(background, panel.plane);
  } else {
    background = panel.enlarged_background(std::exchange(zoom, 1));
  }
  if (content.empty() ||
      (panel.plane.lattice().is_square() && content.size() > most_outline_bytes)) {
    content = fmt::format(
        "<image width=\"{}\" height=\"{}\" style=\"image-rendering:pixelated\" "
        "xlink:href=\"data:image/png;base64,{}\"/>\n",
        background.extent().width, background.extent().height, encode_base64(background.to_png()));
  }
  return fmt::format("<g transform=\"scale({})\" shape-rendering=\"crispEdges\">\n{}</g>\n", zoom,
                     content);
}

/// This converts a coordinate on the map, in cells, to one in the picture, in pixels.
struct Scale {
  double pixels_per_cell;

  [[nodiscard]] double operator()(double place) const { return place * pixels_per_cell; }
};

std::string path_element(const std::vector<PlanePoint>& path, Scale scale, DrawingSizes sizes) {
  std::vector<std::string> points;
  for (const PlanePoint bend : path) {
    std::string point = fmt::format("{:.0f},{:.0f}", scale(bend.x), scale(bend.y));
    if (points.empty() || point != points.back()) {
      points.push_back(std::move(point));
    }
  }
  return fmt::format(
      "<polyline class=\"path\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" "
      "stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"{}\"/>\n",
      css_colour(path_colour), (2 * sizes.path_radius) + 1, fmt::join(points, " "));
}

std::string path_elements(const Panel& panel, Scale scale, DrawingSizes sizes) {
  const PathStrokes path = strokes_of(panel.path, panel.plane);
  std::string text = strokes_element("portals-taken", path.dashes, scale.pixels_per_cell,
                                     sizes.path_radius + 1, palette()[path_colour]);
  for (const std::vector<PlanePoint>& line : path.lines) {
    text += path_element(line, scale, sizes);
  }
  return text;
}

std::string node_elements(const Panel& panel, Scale scale, int radius) {
  if (radius == 0) {
    return "";
  }
  std::string dots;
  for (const PlanePoint node : panel.nodes) {
    dots += fmt::format(R"(<circle cx="{:g}" cy="{:g}" r="{}"/>)", scale(node.x), scale(node.y),
                        radius);
  }
  return fmt::format("<g fill=\"{}\">{}</g>\n", css_colour(node_colour), dots);
}

std::string stop_elements(const Panel& panel, Scale scale, int radius) {
  std::string dots;
  for (const Point cell : panel.stops) {
    const PlanePoint stop = panel.mark_for(cell);
    dots += fmt::format(R"(<circle class="stop" cx="{:g}" cy="{:g}" r="{}" fill="{}"/>)",
                        scale(stop.x), scale(stop.y), radius * 2 / 3, css_colour(goal_colour));
  }
  return dots;
}

std::string end_elements(PlanePoint start, PlanePoint goal, Scale scale, int radius) {
  return fmt::format(
      "<rect class=\"goal\" x=\"{0:g}\" y=\"{1:g}\" width=\"{2}\" height=\"{2}\" fill=\"{3}\" "
      "stroke=\"#fff\"/>\n"
      "<circle class=\"start\" cx=\"{4:g}\" cy=\"{5:g}\" r=\"{6}\" fill=\"{7}\" "
      "stroke=\"#fff\"/>\n",
      scale(goal.x) - radius, scale(goal.y) - radius, 2 * radius, css_colour(goal_colour),
      scale(start.x), scale(start.y), radius, css_colour(start_colour));
}

/// Returns a caption, in letters small enough for it to fit above a panel of this width.
std::string caption_element(const std::string& caption, int width) {
  const double size = std::clamp(1.7 * width / static_cast<double>(caption.size()), 6.0, 38.0);
  return fmt::format("<text y=\"-12\" font-size=\"{:.0f}\">{}</text>\n", size, xml_text(caption));
}

std::string panel_element(const PanelLayout& layout, std::size_t number) {
  const Panel& panel = layout.panels[number];
  const Scale scale{1.0 * layout.sizes.zoom / panel.block};
  return fmt::format(
      "<g transform=\"translate({})\">\n{}{}{}{}{}</g>\n", to_string(layout.corner_of(number)),
      panel.caption.empty() ? "" : caption_element(panel.caption, layout.panel_extent.width),
      background_element(panel, layout.sizes.zoom) +
          link_elements(panel.links, scale.pixels_per_cell),
      node_elements(panel, scale, panel.node_radius(layout.sizes.node_radius)),
      path_elements(panel, scale, layout.sizes),
      panel.query
          ? stop_elements(panel, scale, layout.sizes.end_radius) +
                end_elements(panel.mark_for(panel.query->start), panel.mark_for(panel.query->goal),
                             scale, layout.sizes.end_radius)
          : "");
}

}  // namespace

std::string svg_picture(const Scene& scene) {
  const PanelLayout layout(scene, scene.searches.empty() ? 0 : caption_height);
  std::string text = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\">\n"
      "<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"{3}\"/>\n",
      layout.extent().width, layout.extent().height, xml_text(scene.title),
      css_colour(paper_colour));
  for (std::size_t number = 0; number < layout.panels.size(); ++number) {
    text += panel_element(layout, number);
  }
  return text + "</svg>\n";
}

}  // namespace gridpath
