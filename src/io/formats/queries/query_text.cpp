#include "formats/queries/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "files/text.hpp"
#include "formats/csv/csv_splitter.hpp"
#include "grid/rules.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Returns the words as integers, or an empty list unless every word is one.
std::vector<int> whole_numbers(const std::vector<std::string_view>& words) {
  std::vector<int> numbers;
  for (const std::string_view word : words) {
    const std::optional<int> number = parse_number<int>(word);
    if (!number) {
      return {};
    }
    numbers.push_back(*number);
  }
  return numbers;
}

std::string spaced(std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  return text;
}

/// Returns a line in lower case without its comment, and with spaces for separators and quotes.
std::string plain_words(std::string_view line) {
  std::string text = lowercase(spaced(line.substr(0, line.find('#'))));
  std::ranges::replace(text, '"', ' ');
  return text;
}

/// Parses `words` as exactly `count` x,y pairs of decimals such as 4.0e0. Failure gives no cells.
std::vector<Point> saved_cells(std::span<const std::string_view> words, std::size_t count,
                               const std::optional<Frame>& frame) {
  std::vector<Point> cells;
  for (; words.size() == 2 * (count - cells.size()) && !words.empty(); words = words.subspan(2)) {
    const std::optional<double> x = parse_number<double>(words[0]);
    const std::optional<double> y = parse_number<double>(words[1]);
    const std::optional<Point> cell = x && y ? cell_for(*x, *y, frame) : std::nullopt;
    if (!cell) {
      return {};
    }
    cells.push_back(*cell);
  }
  return cells;
}

std::string_view kind_of_numbers(const std::optional<Frame>& frame) {
  return frame ? "numbers" : "whole numbers";
}

/// True if a line starts with a spreadsheet error such as `#N/A` or `#DIV/0!`, which is no comment.
bool starts_with_cell_error(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(",; \t"));
  const auto is_capital = [](char letter) { return letter < 'a' || letter > 'z'; };
  return word == "#N/A" || (word.starts_with('#') && (word.ends_with('!') || word.ends_with('?')) &&
                            std::ranges::all_of(word, is_capital));
}

/// Parses the lines of a file of points one by one. A header line says which columns to read.
class PointLines {
 public:
  explicit PointLines(const std::optional<Frame>& frame) : frame_(frame) {}

  std::optional<Point> read(std::string_view line) {
    const std::string text = plain_words(line);
    const std::vector<std::string_view> words = split_words(text);
    const bool is_blank = words.empty() && !starts_with_cell_error(line);
    if (is_blank || (is_at_top_ && text.starts_with("sep="))) {
      return std::nullopt;
    }
    const auto is_number = [](std::string_view word) {
      return parse_number<double>(word).has_value();
    };
    if (std::exchange(is_at_top_, false) && !words.empty() &&
        std::ranges::none_of(words, is_number)) {
      read_header(line);
      return std::nullopt;
    }
    const std::vector<Point> cells =
        saved_cells(both_columns(splitter_ ? splitter_->split(line) : CsvFields(words)), 1, frame_);
    if (cells.empty()) {
      throw Error(fmt::format("expected two {} 'x y' or 'x,y', not {}", kind_of_numbers(frame_),
                              quote(line)));
    }
    return cells.front();
  }

 private:
  /// Returns the index of the one heading in `names` for an axis, given as a `letter` ("y") and a
  /// `noun` ("row"). If there is not just one, throws an `Error` that quotes the header `line`.
  static std::size_t column_for(CsvFields names, std::string_view letter, std::string_view noun,
                                std::string_view line) {
    const auto fits = [&](std::string_view name) {
      const std::string lower = lowercase(name);
      const std::vector<std::string_view> parts = split(lower, '_');
      return lower == noun || (letter == "x" && lower == "col") || parts.front() == letter ||
             parts.back() == letter;
    };
    if (std::ranges::count_if(names, fits) != 1) {
      throw Error(fmt::format(
          "expected a point, or a head that tells x from y such as 'x,y' or 'row,col', not {}",
          quote(line)));
    }
    return std::ranges::find_if(names, fits) - names.begin();
  }

  void read_header(std::string_view line) {
    const std::size_t separator = line.find_first_of(",;\t");
    const CsvFields names =
        splitter_.emplace(separator == std::string_view::npos ? ' ' : line[separator]).split(line);
    columns_ = {column_for(names, "x", "column", line), column_for(names, "y", "row", line)};
    if (names.size() == 2) {
      splitter_.reset();
    }
  }

  [[nodiscard]] std::vector<std::string_view> both_columns(CsvFields fields) const {
    if (std::ranges::max(columns_) >= fields.size() || (!splitter_ && fields.size() > 2)) {
      return {};
    }
    return {fields[columns_[0]], fields[columns_[1]]};
  }

  std::optional<Frame> frame_;
  bool is_at_top_ = true;
  /// This splits the lines of a file of over two columns. With two it is unset: any separator does.
  std::optional<CsvSplitter> splitter_;
  std::array<std::size_t, 2> columns_{0, 1};
};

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
    request.max_cost = frame ? frame->in_cells(value.get<double>()) : value.get<double>();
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
  }
}

}  // namespace

std::optional<Point> cell_for(double x, double y, const std::optional<Frame>& frame) {
  if (frame) {
    return frame->cell_at({x, y});
  }
  const auto is_whole = [](double number) {
    return std::floor(number) == number && std::abs(number) <= 1e9;
  };
  return is_whole(x) && is_whole(y) ? std::optional(Point{static_cast<int>(x), static_cast<int>(y)})
                                    : std::nullopt;
}

Point parse_point(std::string_view text, const std::optional<Frame>& frame) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (const std::vector<int> numbers = whole_numbers(parts); !frame && numbers.size() == 2) {
    return {numbers[0], numbers[1]};
  }
  const std::vector<Point> cells = frame ? saved_cells(parts, 1, frame) : std::vector<Point>();
  if (cells.empty()) {
    throw Error(fmt::format("expected a point X,Y such as 3,4, not {}", quote(text)));
  }
  return cells.front();
}

Query parse_query(std::string_view line, const std::optional<Frame>& frame) {
  const std::string text = spaced(line);
  const std::vector<Point> ends = saved_cells(split_words(text), 2, frame);
  if (ends.empty()) {
    throw Error(
        fmt::format("expected four {} 'sx sy gx gy', not {}", kind_of_numbers(frame), quote(line)));
  }
  return {ends[0], ends[1]};
}

std::optional<std::string_view> next_query_line(LineReader& lines) {
  std::optional<std::string_view> line = lines.next_filled();
  while (line && line->starts_with('#') && !starts_with_cell_error(*line)) {
    line = lines.next_filled();
  }
  return line;
}

std::vector<Point> read_points(const std::filesystem::path& path, Extent map,
                               const std::optional<Frame>& frame) {
  InputFile input(path);
  LineReader lines(input);
  PointLines reader(frame);
  std::vector<Point> points;
  locating_errors(lines.place(), [&] {
    while (const std::optional<std::string_view> line = next_query_line(lines)) {
      if (const std::optional<Point> point = reader.read(*line)) {
        require_inside(map, points.emplace_back(*point), "the point");
      }
    }
  });
  if (points.empty()) {
    throw FileError({input.name()}, "there are no points; write one 'x y' a line");
  }
  return points;
}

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
  for (const auto& member : json.items()) {
    if (!member.value().is_null()) {
      take_member(request, member.key(), member.value(), frame);
    }
  }
  require_ends(request);
  return request;
}

}  // namespace gridpath
