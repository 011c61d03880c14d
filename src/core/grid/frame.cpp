#include "gridpath/frame.hpp"

#include <array>
#include <cmath>
#include <cstdio>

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

Point Frame::cell_at(WorldPoint place) const {
  const double east = place.x - origin.x;
  const double north = place.y - origin.y;
  const double column = std::floor(in_cells((east * std::cos(yaw)) + (north * std::sin(yaw))));
  const double level = std::floor(in_cells((north * std::cos(yaw)) - (east * std::sin(yaw))));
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
  const double up = (height - point.y) * cell_size;
  return {without_noise(origin.x + (along * std::cos(yaw)) - (up * std::sin(yaw)), cell_size),
          without_noise(origin.y + (along * std::sin(yaw)) + (up * std::cos(yaw)), cell_size)};
}

double Frame::in_cells(double length) const { return without_noise(length / cell_size, 1); }

double Frame::in_world(double cells) const { return without_noise(cells * cell_size, cell_size); }

}  // namespace gridpath
