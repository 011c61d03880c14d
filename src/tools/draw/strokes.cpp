#include "draw/strokes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridpath/links.hpp"

namespace gridpath {
namespace {

/// More lines between the ends of portals than this would hide the map.
constexpr std::size_t most_portal_lines = 60;
/// More links than this could not be told apart, so only an even sample of them is drawn.
constexpr std::size_t most_links_drawn = 100'000;

/// Gives the points near a line, by their distances along it from a `base` and to its right.
struct Ruler {
  Ruler(PlanePoint base_point, PlanePoint toward) : base(base_point) {
    length = std::hypot(toward.x - base.x, toward.y - base.y);
    ahead = {(toward.x - base.x) / length, (toward.y - base.y) / length};
  }

  [[nodiscard]] PlanePoint at(double along, double aside = 0) const {
    return {base.x + (along * ahead.x) - (aside * ahead.y),
            base.y + (along * ahead.y) + (aside * ahead.x)};
  }

  PlanePoint base;
  PlanePoint ahead;
  double length;
};

void add_arrow(const Ruler& ruler, double tail, double tip, std::vector<Stroke>& strokes) {
  constexpr double head = 0.16;
  strokes.insert(strokes.end(), {{ruler.at(tail), ruler.at(tip)},
                                 {ruler.at(tip - head, head), ruler.at(tip)},
                                 {ruler.at(tip - head, -head), ruler.at(tip)}});
}

void add_portal_end(PlanePoint centre, std::vector<Stroke>& strokes) {
  constexpr double radius = 0.3;
  const Ruler ruler(centre, {centre.x + 1, centre.y});
  for (const double x : {-radius, radius}) {
    for (const double y : {-radius, radius}) {
      strokes.push_back({ruler.at(x), ruler.at(0, y)});
    }
  }
}

/// True if a fence already lies across one of the two ways round a step across a corner.
bool has_fenced_way(const Links& links, const Lattice& lattice, const Link& link,
                    Direction heading) {
  return std::ranges::any_of(
      std::array{veer_left(heading), veer_right(heading)}, [&](Direction way) {
        const Point side = lattice.neighbour(link.from, way).value_or(link.from);
        return links.cost(link.from, side) == wall || links.cost(side, link.to) == wall;
      });
}

void add_neighbour_link(const Links& links, const MapPlane& plane, const Link& link,
                        Direction heading, LinkStrokes& strokes) {
  const Ruler ruler(plane.centre_of(link.from), plane.centre_toward(link.from, heading));
  const double middle = ruler.length / 2;
  const bool is_corner_step = plane.lattice().is_corner_step(heading);
  if (link.cost < wall) {
    add_arrow(ruler, middle - 0.25, middle + 0.25, strokes.arrows);
  } else if (is_corner_step && has_fenced_way(links, plane.lattice(), link, heading)) {
    return;
  } else if (const std::optional<double> back = links.cost(link.to, link.from); back == wall) {
    const std::vector<PlanePoint> corners = plane.corners_of(link.from);
    const double half = is_corner_step ? 0.15 : Ruler(corners[0], corners[1]).length / 2;
    strokes.fences.push_back({ruler.at(middle, -half), ruler.at(middle, half)});
  } else if (!back) {
    add_arrow(Ruler(ruler.at(ruler.length), ruler.base), middle - 0.25, middle + 0.25,
              strokes.arrows);
  }
}

Point stroke_pixel(PlanePoint point, double scale, PlanePoint origin) {
  return {static_cast<int>(std::floor((point.x - origin.x) * scale)),
          static_cast<int>(std::floor((point.y - origin.y) * scale))};
}

double link_width(double scale) { return std::clamp(scale / 14, 1.0, 3.0); }

}  // namespace

LinkStrokes strokes_of(const Links* links, const MapPlane& plane) {
  LinkStrokes strokes;
  const std::vector<Link> all = links == nullptr ? std::vector<Link>() : links->all();
  std::vector<Link> portals;
  for (std::size_t place = 0; place < all.size(); place += 1 + (all.size() / most_links_drawn)) {
    const Link& link = all[place];
    if (const std::optional<Direction> heading =
            plane.lattice().heading_between(link.from, link.to)) {
      add_neighbour_link(*links, plane, link, *heading, strokes);
    } else if (link.cost < wall) {
      portals.push_back(link);
    }
  }
  for (const Link& portal : portals) {
    add_portal_end(plane.centre_of(portal.from), strokes.portals);
    add_portal_end(plane.centre_of(portal.to), strokes.portals);
    if (const Ruler ruler(plane.centre_of(portal.from), plane.centre_of(portal.to));
        portals.size() <= most_portal_lines) {
      add_arrow(ruler, 0.3, ruler.length - 0.3, strokes.portals);
    }
  }
  return strokes;
}

PathStrokes strokes_of(std::span<const PlanePoint> path, const MapPlane& plane) {
  if (plane.is_regular() || path.empty()) {
    return {{path.empty() ? 0U : 1U, {path.begin(), path.end()}}};
  }
  const auto cell_of = [](PlanePoint point) {
    return Point{static_cast<int>(point.x), static_cast<int>(point.y)};
  };
  PathStrokes strokes{{{plane.centre_of(cell_of(path.front()))}}};
  for (std::size_t place = 1; place < path.size(); ++place) {
    const Point from = cell_of(path[place - 1]);
    const Point to = cell_of(path[place]);
    const std::optional<Direction> heading = plane.lattice().heading_between(from, to);
    if (!heading) {
      const Ruler ruler(plane.centre_of(from), plane.centre_of(to));
      const int dashes = std::clamp(static_cast<int>(ruler.length * 1.5), 2, 40);
      for (int dash = 0; dash < dashes; ++dash) {
        strokes.dashes.push_back({ruler.at(ruler.length * (dash + 0.25) / dashes),
                                  ruler.at(ruler.length * (dash + 0.75) / dashes)});
      }
      strokes.lines.emplace_back();
    } else if (from + plane.lattice().offset(from, *heading) != to) {
      const Ruler out(plane.centre_of(from), plane.centre_toward(from, *heading));
      const Ruler back(plane.centre_of(to), plane.centre_toward(to, opposite(*heading)));
      strokes.lines.back().push_back(out.at(out.length / 2));
      strokes.lines.push_back({back.at(back.length / 2)});
    }
    strokes.lines.back().push_back(plane.centre_of(to));
  }
  return strokes;
}

void draw_strokes(Raster& picture, std::span<const Stroke> strokes, double scale, int radius,
                  ColourIndex colour, PlanePoint origin) {
  for (const auto& [from, to] : strokes) {
    picture.draw_line(stroke_pixel(from, scale, origin), stroke_pixel(to, scale, origin), radius,
                      colour);
  }
}

std::string strokes_element(std::string_view name, std::span<const Stroke> strokes, double scale,
                            double width, Colour colour, PlanePoint origin) {
  std::string outline;
  for (const auto& [from, to] : strokes) {
    outline += fmt::format("M{}L{}", to_string(stroke_pixel(from, scale, origin)),
                           to_string(stroke_pixel(to, scale, origin)));
  }
  return strokes.empty()
             ? ""
             : fmt::format(
                   R"(<path class="{}" stroke="{}" stroke-width="{:.2g}" stroke-linecap="round" d="{}"/>)"
                   "\n",
                   name, hex_of(colour), width, outline);
}

void draw_links(Raster& picture, const LinkStrokes& links, double scale, ColourIndex first_colour,
                PlanePoint origin) {
  const int radius = static_cast<int>(link_width(scale) / 2);
  draw_strokes(picture, links.portals, scale, radius, first_colour + 2, origin);
  draw_strokes(picture, links.arrows, scale, radius, first_colour + 1, origin);
  draw_strokes(picture, links.fences, scale, scale < 8 ? 0 : radius + 1, first_colour, origin);
}

std::string link_elements(const LinkStrokes& links, double scale, PlanePoint origin) {
  const double width = link_width(scale);
  return strokes_element("portals", links.portals, scale, width, palette()[portal_colour], origin) +
         strokes_element("one-way", links.arrows, scale, width, palette()[one_way_colour], origin) +
         strokes_element("fences", links.fences, scale, 2 * width, palette()[fence_colour], origin);
}

}  // namespace gridpath
