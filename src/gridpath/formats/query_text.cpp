#include "gridpath/formats/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridpath/files/text.hpp"
#include "gridpath/grid/rules.hpp"

namespace gridpath {
namespace {

/// Empty unless every word is a whole number.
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

/// The words of a line as a spreadsheet, pandas or NumPy may have saved it.
std::string plain_words(std::string_view line) {
  std::string text = lowercase(spaced(line.substr(0, line.find('#'))));
  std::ranges::replace(text, '"', ' ');
  return text;
}

Point point_in(const std::vector<std::string_view>& words, std::string_view line) {
  const auto whole = [&](std::size_t place) {
    const std::optional<double> number =
        words.size() == 2 ? parse_number<double>(words[place]) : std::nullopt;
    if (!number || std::floor(*number) != *number || std::abs(*number) > 1e9) {
      throw Error(fmt::format("expected two whole numbers 'x y' or 'x,y', not {}", quote(line)));
    }
    return static_cast<int>(*number);
  };
  return {whole(0), whole(1)};
}

}  // namespace

Clearance parse_clearance(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> distance = parse_number<double>(parts.front());
  const std::optional<double> cost = parse_number<double>(parts.back());
  if (parts.size() != 2 || !distance || !cost) {
    throw Error(
        fmt::format("expected a distance and a cost D,C such as 4,2.5, not {}", quote(text)));
  }
  require_valid(Rules{.clearance = {*distance, *cost}});
  return {*distance, *cost};
}

Point parse_point(std::string_view text) {
  const std::vector<int> numbers = whole_numbers(split(text, ','));
  if (numbers.size() != 2) {
    throw Error(fmt::format("expected a point X,Y such as 3,4, not {}", quote(text)));
  }
  return {numbers[0], numbers[1]};
}

Query parse_query(std::string_view line) {
  const std::string text = spaced(line);
  const std::vector<int> numbers = whole_numbers(split_words(text));
  if (numbers.size() != 4) {
    throw Error(fmt::format("expected four whole numbers 'sx sy gx gy', not {}", quote(line)));
  }
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::optional<std::string_view> next_query_line(LineReader& lines) {
  std::optional<std::string_view> line = lines.next_filled();
  while (line && line->starts_with('#')) {
    line = lines.next_filled();
  }
  return line;
}

std::vector<Point> read_points(const std::filesystem::path& path, Extent map) {
  InputFile input(path);
  LineReader lines(input);
  std::vector<Point> points;
  locating_errors(lines.place(), [&] {
    while (const std::optional<std::string_view> line = next_query_line(lines)) {
      const std::string text = plain_words(*line);
      const std::vector<std::string_view> words = split_words(text);
      const bool is_heading = points.empty() && words == std::vector<std::string_view>{"x", "y"};
      if (!words.empty() && !is_heading) {
        require_inside(map, points.emplace_back(point_in(words, *line)), "the point");
      }
    }
  });
  if (points.empty()) {
    throw FileError({input.name()}, "there are no points; write one 'x y' a line");
  }
  return points;
}

}  // namespace gridpath
