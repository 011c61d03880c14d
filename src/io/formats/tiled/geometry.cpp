#include "formats/tiled/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "grid/rules.hpp"

namespace gridpath::tiled {

int clamped(double place, int low, int high) {
  return static_cast<int>(std::clamp<double>(place, low, high));
}

double x_on_line(PlanePoint from, PlanePoint to, double y) {
  return from.x + ((to.x - from.x) * (y - from.y) / (to.y - from.y));
}

std::optional<std::pair<double, double>> x_range_within(PlanePoint from, PlanePoint to, double top,
                                                        double bottom) {
  top = std::max(top, std::min(from.y, to.y));
  bottom = std::min(bottom, std::max(from.y, to.y));
  if (top > bottom) {
    return std::nullopt;
  }
  const double one = from.y == to.y ? from.x : x_on_line(from, to, top);
  const double other = from.y == to.y ? to.x : x_on_line(from, to, bottom);
  return std::pair(std::min(one, other), std::max(one, other));
}

Projection::Kind Projection::kind_of(const JsonEntry& map) {
  const std::string_view name = map.text_of("orientation");
  if (name.empty() || name == "orthogonal") {
    return Kind::orthogonal;
  }
  if (name == "isometric" || name == "oblique") {
    return name == "isometric" ? Kind::isometric : Kind::oblique;
  }
  if (name == "hexagonal" || name == "staggered") {
    return name == "hexagonal" ? Kind::hexagonal : Kind::staggered;
  }
  throw Error(concat("the orientation ", quote(name),
                     " is none of orthogonal, isometric, oblique, staggered and hexagonal"));
}

Topology Projection::topology_of(const JsonEntry& map, Point origin) {
  const Kind kind = kind_of(map);
  if (kind < Kind::staggered) {
    return Topology::square;
  }
  // Tiled takes the first of each pair where a file gives neither.
  const auto is_second = [&](std::string_view key, std::string_view first,
                             std::string_view second) {
    const std::string_view value = map.text_of(key);
    if (!value.empty() && value != first && value != second) {
      throw map.at(key).fault(concat("expected ", first, " or ", second, ", not ", quote(value)));
    }
    return value == second;
  };
  const bool shifts_columns = is_second("staggeraxis", "y", "x");
  const bool shifts_even =
      is_second("staggerindex", "odd", "even") != ((shifts_columns ? origin.x : origin.y) % 2 != 0);
  const Topology first = kind == Kind::hexagonal ? Topology::odd_r : Topology::staggered_odd_r;
  return static_cast<Topology>(static_cast<int>(first) + (shifts_columns ? 2 : 0) +
                               (shifts_even ? 1 : 0));
}

Projection Projection::of(const JsonEntry& map) {
  const auto side = [&](std::string_view key) -> double { return map.at(key).whole(1, 1 << 20); };
  Projection projection{.kind = kind_of(map), .cell = {side("tilewidth"), side("tileheight")}};
  if (projection.kind == Kind::oblique) {
    projection.skew = {map.number_of("skewx"), map.number_of("skewy")};
  }
  if (projection.has_shifted_lines()) {
    const bool by_rows = shifts_rows(topology_of(map));
    const double straight = projection.kind == Kind::hexagonal ? map.number_of("hexsidelength") : 0;
    const auto [along, across] = by_rows ? std::pair(projection.cell.x, projection.cell.y)
                                         : std::pair(projection.cell.y, projection.cell.x);
    if (straight < 0 || straight > across || std::min(along, across) < 2) {
      throw Error("the tile size and the hexagons' side length leave the cells no shape");
    }
    // Tiled rounds half a cell down to whole pixels.
    const PlanePoint pitch{2 * std::floor(along / 2),
                           std::floor((across - straight) / 2) + straight};
    projection.pitch = by_rows ? pitch : PlanePoint{pitch.y, pitch.x};
    projection.side_share = straight / pitch.y;
  }
  if (std::abs((projection.skew.x * projection.skew.y) - (projection.cell.x * projection.cell.y)) <
      1) {
    throw Error("the skew of this oblique map flattens its cells to lines");
  }
  return projection;
}

PlanePoint Projection::on_screen(PlanePoint pixels) const {
  if (kind == Kind::isometric) {
    // On an isometric map, Tiled counts one cell as `cell.y` pixels along either axis.
    return {(pixels.x - pixels.y) * cell.x / cell.y / 2, (pixels.x + pixels.y) / 2};
  }
  return {pixels.x + (pixels.y * skew.x / cell.y), pixels.y + (pixels.x * skew.y / cell.x)};
}

PlanePoint Projection::in_cells(PlanePoint screen) const {
  if (has_shifted_lines()) {
    return {0.5 + ((screen.x - (cell.x / 2)) / pitch.x),
            0.5 + ((screen.y - (cell.y / 2)) / pitch.y)};
  }
  if (kind == Kind::isometric) {
    const double across = screen.x / cell.x;
    const double down = screen.y / cell.y;
    return {down + across, down - across};
  }
  const double area = (cell.x * cell.y) - (skew.x * skew.y);
  return {((screen.x * cell.y) - (screen.y * skew.x)) / area,
          ((screen.y * cell.x) - (screen.x * skew.y)) / area};
}

PlanePoint Projection::tile_anchor() const {
  return {kind == Kind::isometric ? -cell.x / 2 : skew.x, cell.y};
}

}  // namespace gridpath::tiled
