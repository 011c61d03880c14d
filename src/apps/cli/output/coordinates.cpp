#include "cli/output/coordinates.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "files/text.hpp"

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

Rules Coordinates::rules(Rules in_cells) const {
  for (const Rule& rule : rule_table()) {
    for (const RuleNumber& number : rule.numbers) {
      if (frame && number.quantity != Quantity::plain) {
        const double value = number.get(in_cells);
        number.set(in_cells,
                   number.quantity == Quantity::cost ? cost(value) : frame->in_world(value));
      }
    }
  }
  return in_cells;
}

std::string Coordinates::rule_in_cells(const Rule& rule, std::string_view text) const {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, ',')) {
    const Quantity quantity =
        rule.numbers[std::min(parts.size(), rule.numbers.size() - 1)].quantity;
    const std::optional<double> given = parse_number<double>(trim(part));
    if (!frame || !given || quantity == Quantity::plain ||
        (quantity == Quantity::cost && costs_are_seconds)) {
      parts.emplace_back(part);
    } else {
      // A cost is not rounded as a length is, since a path may pay it many times.
      parts.push_back(fmt::format("{}", quantity == Quantity::cost ? *given / frame->cell_length()
                                                                   : frame->in_cells(*given)));
    }
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

std::string point_text(const Json& place) {
  return fmt::format("{},{}", place[0].get<double>(), place[1].get<double>());
}

}  // namespace gridpath::cli
