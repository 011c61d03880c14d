#include "formats/question.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/query_text.hpp"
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

void take_member(Question& question, const std::string& key, const nlohmann::json& value,
                 const std::optional<Frame>& frame) {
  const bool is_path = question.ask == Ask::path;
  const bool is_field = question.ask == Ask::field;
  if (key == "from" || key == "to") {
    (key == "from" ? question.from : question.to) = cells_in(value, key, frame);
  } else if (is_path && key == "via") {
    question.via = cells_in(value, key, frame);
  } else if (is_path && key == "within") {
    expect_value(is_whole_number(value), key, "a whole number");
    question.within = value.get<int>();
  } else if (is_field && key == "max_cost") {
    expect_value(value.is_number(), key, "a number");
    question.max_cost = frame ? frame->in_cells(value.get<double>()) : value.get<double>();
  } else if (is_field && key == "write") {
    expect_value(value.is_string(), key, R"(a text such as "costs,directions")");
    question.write = value.get<std::string>();
  } else if (key != "ask") {
    throw Error(concat("unknown key ", quote(key), "; a ", name_of(question.ask),
                       " takes ask, from, to", is_path ? ", via, within" : "",
                       is_field ? ", max_cost, write" : ""));
  }
}

void require_ends(const Question& question) {
  const auto require = [&](bool holds, std::string_view ends) {
    if (!holds) {
      throw Error(concat("a ", name_of(question.ask), " needs ", ends));
    }
  };
  const std::size_t from = question.from.size();
  const std::size_t to = question.to.size();
  switch (question.ask) {
    case Ask::path:
      return require(from == 1 && to > 0, "one cell in 'from', and one or more in 'to'");
    case Ask::field:
      return require((from > 0) != (to > 0), "cells in either 'to' or 'from'");
    case Ask::matrix:
      return require(from > 0, "cells in 'from'");
    case Ask::sight:
      return require(from == 1 && to == 1, "one cell in 'from', and one in 'to'");
  }
}

}  // namespace

Question parse_question(std::string_view line, const std::optional<Frame>& frame) {
  if (!line.starts_with('{')) {
    const Query query = parse_query(line, frame);
    return {.from = {query.start}, .to = {query.goal}};
  }
  const auto json = nlohmann::json::parse(line, nullptr, false);
  if (json.is_discarded()) {
    throw Error("expected a JSON object on one line, not " + quote(line));
  }
  Question question;
  if (const auto ask = json.find("ask"); ask != json.end()) {
    const std::optional<Ask> known =
        from_name<Ask>(ask->is_string() ? ask->get<std::string>() : "");
    expect_value(known.has_value(), "ask", "one of " + listed(names_of(Ask{})));
    question.ask = known.value_or(Ask::path);
  }
  for (const auto& member : json.items()) {
    if (!member.value().is_null()) {
      take_member(question, member.key(), member.value(), frame);
    }
  }
  require_ends(question);
  return question;
}

}  // namespace gridpath
