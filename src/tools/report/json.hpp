#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "gridpath/elevation.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {

/// This JSON type keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

inline constexpr int schema_version = 1;

/// Returns the JSON as one line. Bytes that are not UTF-8, as in some file names, are replaced.
[[nodiscard]] inline std::string to_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
[[nodiscard]] Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Returns a hash as hexadecimal text, because many JSON readers round integers above 2^53.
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

/// Returns the value that one setting, `rule`, has in `rules`: a name, a number or a list of them.
[[nodiscard]] inline Json to_json(const Rule& rule, Rules rules) {
  if (!rule.choices.empty()) {
    const std::string_view choice = rule.choices[rule.choice_in(rules)];
    const std::optional<int> count = read_number<int>(choice);
    return count ? Json(*count) : Json(choice);
  }
  Json values = Json::array();
  for (const RuleNumber& number : rule.numbers) {
    const double value = number.get(rules);
    values.push_back(rule.is_whole ? Json(static_cast<int>(value)) : Json(value));
  }
  return values.size() == 1 ? values.front() : values;
}

/// Returns the rules, with the heights and the links as their hashes. A rule is left out if the one
/// that it needs is not in use.
[[nodiscard]] inline Json to_json(Rules rules, ArrayHashes hashes) {
  Json json = Json::object();
  for (const Rule& rule : rule_table()) {
    const bool needs_array = rule.needs == "elevation" || rule.needs == "links";
    const std::uint64_t hash = rule.needs == "links" ? hashes.links : hashes.elevation;
    if (needs_array ? hash != 0 : rule.applies_in(rules)) {
      json[std::string(rule.name)] = rule.is_array ? hash_json(hash) : to_json(rule, rules);
    }
  }
  return json;
}

[[nodiscard]] inline Json to_json(Rules rules) { return to_json(rules, ArrayHashes::of(rules)); }

}  // namespace gridpath
