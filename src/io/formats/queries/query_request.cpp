#include "formats/queries/query_request.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/queries/query_text.hpp"
#include "grid/area.hpp"
#include "grid/cell_costs.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

bool is_whole_number(const nlohmann::json& value) {
  return value.is_number() && std::abs(value.get<double>()) <= 1e9 &&
         std::floor(value.get<double>()) == value.get<double>();
}

void expect_value(bool is_right, std::string_view key, std::string_view kind) {
  if (!is_right) {
    throw Error(concat(key, ": expected ", kind));
  }
}

bool is_pair(const nlohmann::json& value) {
  return value.is_array() && value.size() == 2 && value[0].is_number() && value[1].is_number();
}

std::vector<Point> cells_in(const nlohmann::json& value, std::string_view key,
                            const std::optional<Frame>& frame) {
  constexpr std::string_view kind = "a cell such as [3, 4], or a list of them";
  expect_value(value.is_array(), key, kind);
  std::vector<Point> cells;
  for (const nlohmann::json& pair : is_pair(value) ? nlohmann::json::array({value}) : value) {
    const std::optional<Point> cell =
        is_pair(pair) ? cell_for(pair[0].get<double>(), pair[1].get<double>(), frame)
                      : std::nullopt;
    expect_value(cell.has_value(), key, kind);
    cells.push_back(cell.value_or(Point{}));
  }
  return cells;
}

void take_member(QueryRequest& request, const std::string& key, const nlohmann::json& value,
                 const std::optional<Frame>& frame) {
  const bool is_path = request.ask == QueryKind::path;
  const bool is_field = request.ask == QueryKind::field;
  if (key == "from" || key == "to") {
    (key == "from" ? request.from : request.to) = cells_in(value, key, frame);
  } else if (is_path && key == "via") {
    request.via = cells_in(value, key, frame);
  } else if (is_path && key == "within") {
    expect_value(is_whole_number(value), key, "a whole number");
    request.within = value.get<int>();
  } else if (is_field && key == "max_cost") {
    expect_value(value.is_number(), key, "a number");
    request.max_cost = value.get<double>();
  } else if (is_field && key == "write") {
    expect_value(value.is_string(), key, R"(a text such as "costs,directions")");
    request.write = value.get<std::string>();
  } else if (key != "ask") {
    throw Error(concat("unknown key ", quote(key), "; a ", name_of(request.ask),
                       " takes ask, from, to", is_path ? ", via, within" : "",
                       is_field ? ", max_cost, write" : ""));
  }
}

void require_ends(const QueryRequest& request) {
  const auto require = [&](bool holds, std::string_view ends) {
    if (!holds) {
      throw Error(concat("a ", name_of(request.ask), " needs ", ends));
    }
  };
  const std::size_t from = request.from.size();
  const std::size_t to = request.to.size();
  switch (request.ask) {
    case QueryKind::path:
      return require(from == 1 && to > 0, "one cell in 'from', and one or more in 'to'");
    case QueryKind::field:
      return require((from > 0) != (to > 0), "cells in either 'to' or 'from'");
    case QueryKind::matrix:
      return require(from > 0, "cells in 'from'");
    case QueryKind::sight:
      return require(from == 1 && to == 1, "one cell in 'from', and one in 'to'");
    case QueryKind::edit:
      return;
  }
}

/// Returns the cells that a rectangle of the world overlaps, which spans from `low` to `high`.
/// Throws an `Error` if it reaches outside the map.
MapEdit cells_under(WorldPoint low, WorldPoint high, const Frame& frame) {
  // The rectangle shrinks a little, so that it leaves out the cells whose edges it only touches.
  const double inset =
      std::min({frame.cell_size * 1e-5, (high.x - low.x) / 2, (high.y - low.y) / 2});
  low = {low.x + inset, low.y + inset};
  high = {high.x - inset, high.y - inset};
  Area box = square_at(frame.cell_at(low), 1);
  for (const WorldPoint corner : {high, {low.x, high.y}, {high.x, low.y}}) {
    box = box.including(frame.cell_at(corner));
  }
  if (frame.yaw == 0) {
    return {.rect = CellRect{box.first, box.extent().width, box.extent().height}};
  }
  // A turned cell reaches this far from its centre along each axis of the world.
  const double reach =
      frame.cell_size * (std::abs(std::cos(frame.yaw)) + std::abs(std::sin(frame.yaw))) / 2;
  MapEdit edit;
  for_each_point(box, [&](Point cell) {
    if (const auto [x, y] = frame.centre_of(cell);
        x + reach >= low.x && x - reach <= high.x && y + reach >= low.y && y - reach <= high.y) {
      edit.cells.push_back(cell);
    }
  });
  return edit;
}

MapEdit rectangle_in(const nlohmann::json& value, const std::optional<Frame>& frame) {
  const auto is_fit = [&](const nlohmann::json& part) {
    return frame ? part.is_number() : is_whole_number(part);
  };
  expect_value(
      value.is_array() && value.size() == 4 && std::all_of(value.begin(), value.end(), is_fit),
      "rect", concat("four ", frame ? "" : "whole ", "numbers [x, y, width, height]"));
  const auto [x, y, width, height] = value.get<std::array<double, 4>>();
  expect_value(width >= 0 && height >= 0, "rect", "a width and a height of 0 or more");
  if (frame) {
    return width > 0 && height > 0 ? cells_under({x, y}, {x + width, y + height}, *frame)
                                   : MapEdit();
  }
  return {.rect = CellRect{{static_cast<int>(x), static_cast<int>(y)},
                           static_cast<int>(width),
                           static_cast<int>(height)}};
}

MapEdit edit_in(const nlohmann::json& line, const std::optional<Frame>& frame) {
  for (const auto& member : line.items()) {
    const std::string& key = member.key();
    if (key != "ask" && key != "rect" && key != "cells" && key != "cost" &&
        !member.value().is_null()) {
      throw Error(concat("unknown key ", quote(key), "; an edit takes ask, rect, cells, cost"));
    }
  }
  const auto has = [&](const char* key) { return line.contains(key) && !line[key].is_null(); };
  if (has("rect") == has("cells") || !has("cost")) {
    throw Error("an edit needs a 'cost', and either 'rect' or 'cells'");
  }
  const nlohmann::json& cost = line["cost"];
  expect_value(cost.is_number() || cost == "wall", "cost", R"(a number or "wall")");
  MapEdit edit = has("rect") ? rectangle_in(line["rect"], frame)
                             : MapEdit{.cells = cells_in(line["cells"], "cells", frame)};
  edit.cost = cost.is_number() ? cost.get<double>() : wall;
  require_valid_cost(edit.cost);
  return edit;
}

}  // namespace

QueryRequest parse_query_request(std::string_view line, const std::optional<Frame>& frame) {
  if (!line.starts_with('{')) {
    const Query query = parse_query(line, frame);
    return {.from = {query.start}, .to = {query.goal}};
  }
  const auto json = nlohmann::json::parse(line, nullptr, false);
  if (json.is_discarded()) {
    throw Error("expected a JSON object on one line, not " + quote(line));
  }
  QueryRequest request;
  if (const auto ask = json.find("ask"); ask != json.end()) {
    const std::optional<QueryKind> known =
        from_name<QueryKind>(ask->is_string() ? ask->get<std::string>() : "");
    expect_value(known.has_value(), "ask", "one of " + listed(names_of(QueryKind{})));
    request.ask = known.value_or(QueryKind::path);
  }
  if (request.ask == QueryKind::edit) {
    request.edit = edit_in(json, frame);
    return request;
  }
  for (const auto& member : json.items()) {
    if (!member.value().is_null()) {
      take_member(request, member.key(), member.value(), frame);
    }
  }
  require_ends(request);
  return request;
}

}  // namespace gridpath
