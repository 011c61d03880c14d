#include "formats/tiled/geometry.hpp"

namespace gridpath::tiled {

Projection::Kind Projection::kind_of(const JsonEntry& map) {
  const std::string_view name = map.text_of("orientation");
  if (name.empty() || name == "orthogonal") {
    return Kind::orthogonal;
  }
  if (name == "isometric" || name == "oblique") {
    return name == "isometric" ? Kind::isometric : Kind::oblique;
  }
  if (name == "hexagonal" || name == "staggered") {
    throw Error(concat(
        name,
        " maps are not supported, as their cells have other neighbours; use an orthogonal map"));
  }
  throw Error(
      concat("the orientation ", quote(name), " is none of orthogonal, isometric and oblique"));
}

Projection Projection::of(const JsonEntry& map) {
  const auto side = [&](std::string_view key) -> double { return map.at(key).whole(1, 1 << 20); };
  Projection projection{.kind = kind_of(map), .cell = {side("tilewidth"), side("tileheight")}};
  if (projection.kind == Kind::oblique) {
    projection.skew = {map.number_of("skewx"), map.number_of("skewy")};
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
