#include "cli/output/coordinates.hpp"

#include <cmath>

namespace gridpath::cli {

Json Coordinates::cell(Point point) const {
  return frame ? in_plane({point.x + 0.5, point.y + 0.5}) : point_json(point);
}

Json Coordinates::cells(std::span<const Point> points) const {
  Json list = Json::array();
  for (const Point point : points) {
    list.push_back(cell(point));
  }
  return list;
}

Json Coordinates::in_plane(PlanePoint point) const {
  if (frame) {
    const WorldPoint place = frame->place_of(point);
    return {place.x, place.y};
  }
  const auto shortest = [](double part) {
    return part == std::floor(part) ? Json(static_cast<int>(part)) : Json(part);
  };
  return {shortest(point.x), shortest(point.y)};
}

Json Coordinates::rules(Rules in_cells) const {
  for (const Rule& rule : rule_table()) {
    for (const RuleNumber& number : rule.numbers) {
      if (frame && number.is_length) {
        const double value = number.get(in_cells);
        number.set(in_cells, is_cost(rule) ? cost(value) : frame->in_world(value));
      }
    }
  }
  return gridpath::to_json(in_cells);
}

std::string point_text(const Json& place) {
  return fmt::format("{},{}", place[0].get<double>(), place[1].get<double>());
}

}  // namespace gridpath::cli
