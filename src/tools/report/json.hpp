#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "support/names.hpp"

namespace gridpath {

/// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// The version of every JSON document that gridpath writes.
inline constexpr int schema_version = 1;

/// On one line. A file name need not be UTF-8, so bytes that are not are replaced.
[[nodiscard]] inline std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
[[nodiscard]] Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// As text, because many JSON readers round integers above 2^53.
[[nodiscard]] inline Json hash_json(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

[[nodiscard]] inline Json point_json(Point point) { return {point.x, point.y}; }

template <class Points>
[[nodiscard]] Json points_json(const Points& points) {
  Json list = Json::array();
  for (const Point point : points) {
    list.push_back(point_json(point));
  }
  return list;
}

[[nodiscard]] inline Json to_json(Rules rules) {
  return {{"moves", count_of(rules.moves)},
          {"corners", name_of(rules.corners)},
          {"unit_size", rules.unit_size},
          {"step_cost", name_of(rules.step_cost)},
          {"unit_pays", name_of(rules.unit_pays)},
          {"diagonal_cost", rules.diagonal_cost},
          {"turn_cost", rules.turn_cost},
          {"radius", rules.radius},
          {"clearance", {rules.clearance.distance, rules.clearance.cost}},
          {"anchor", name_of(rules.anchor)}};
}

}  // namespace gridpath
