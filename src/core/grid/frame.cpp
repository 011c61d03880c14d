#include "gridpath/frame.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

/// Rounds `value` to a multiple of the largest power of ten that is at most `unit` / 10,000,000.
double without_noise(double value, double unit) {
  const double scale = std::pow(10, 7 - std::floor(std::log10(unit)));
  return (std::round(value * scale) / scale) + 0.0;  // The sum turns -0 into 0.
}

std::string spelled(WorldPoint place) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.12g,%.12g", place.x, place.y);
  return text.data();
}

}  // namespace

double Frame::cell_length() const {
  return equator_radius == 0 ? cell_size : cell_size * equator_radius * (std::numbers::pi / 180);
}

Rules Frame::applied_to(Rules rules) const {
  if (rules.walk != Walk::none && !has_metres) {
    throw Error(
        "a walking time needs metres, and the raster's projection has another unit; project it "
        "with gdalwarp -t_srs");
  }
  rules.aspect = aspect;
  rules.latitudes = equator_radius == 0
                        ? Latitudes()
                        : Latitudes{origin.y + (height * cell_size * aspect), origin.y};
  rules.cell_size = rules.elevation == nullptr ? rules.cell_size : cell_length();
  return rules;
}

Point Frame::cell_at(WorldPoint place) const {
  double east = place.x - origin.x;
  if (equator_radius != 0 && std::abs(place.x) <= 360 &&
      (east < -cell_size / 2 || east >= width * cell_size)) {
    east += east < 0 ? 360 : -360;  // Longitudes may count from -180 or from 0.
  }
  const double north = place.y - origin.y;
  const auto cells_before = [](double along, double side) {
    return std::floor(without_noise(along / side, 1));
  };
  const double column = cells_before((east * std::cos(yaw)) + (north * std::sin(yaw)), cell_size);
  const double level =
      cells_before((north * std::cos(yaw)) - (east * std::sin(yaw)), cell_size * aspect);
  if (column >= 0 && column < width && level >= 0 && level < height) {
    return {static_cast<int>(column), height - 1 - static_cast<int>(level)};
  }
  throw Error(concat(spelled(place), " is outside the map, whose corners are ", spelled(origin),
                     " and ", spelled(place_of({static_cast<double>(width), 0}))),
              ErrorKind::outside_map);
}

WorldPoint Frame::centre_of(Point cell) const { return place_of({cell.x + 0.5, cell.y + 0.5}); }

WorldPoint Frame::place_of(PlanePoint point) const {
  const double along = point.x * cell_size;
  const double up = (height - point.y) * cell_size * aspect;
  return {without_noise(origin.x + (along * std::cos(yaw)) - (up * std::sin(yaw)), cell_size),
          without_noise(origin.y + (along * std::sin(yaw)) + (up * std::cos(yaw)), cell_size)};
}

double Frame::in_cells(double length) const {
  // Files hold cell sizes with as few as seven digits.
  const double cells = length / cell_length();
  const double rounded = without_noise(cells, 1);
  return std::abs(rounded - cells) <= 1e-7 * std::abs(cells) ? rounded : cells;
}

double Frame::in_world(double cells) const {
  const double length = cells * cell_length();
  const double rounded = std::rint(length * 1e9) / 1e9;
  return std::abs(rounded - length) <= 1e-14 * std::abs(length) ? rounded : length;
}

}  // namespace gridpath
