#include "gridpath/formats/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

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

/// The same for numbers that may be written as 4.0e0.
std::vector<int> saved_numbers(std::span<const std::string_view> words) {
  std::vector<int> numbers;
  for (const std::string_view word : words) {
    const std::optional<double> number = parse_number<double>(word);
    if (!number || std::floor(*number) != *number || std::abs(*number) > 1e9) {
      return {};
    }
    numbers.push_back(static_cast<int>(*number));
  }
  return numbers;
}

/// Takes the lines of a file of points one by one.
class PointLines {
 public:
  std::optional<Point> read(std::string_view line) {
    const std::string text = plain_words(line);
    const std::vector<std::string_view> words = split_words(text);
    if (words.empty() || (is_at_top_ && words.size() == 1 && words.front() == "sep=")) {
      return std::nullopt;
    }
    if (std::exchange(is_at_top_, false) && words.size() == 2 && !parse_number<double>(words[0]) &&
        !parse_number<double>(words[1])) {
      read_head(words, line);
      return std::nullopt;
    }
    const std::vector<int> numbers = saved_numbers(words);
    if (numbers.size() != (has_index_ ? 3U : 2U)) {
      throw Error(fmt::format("expected two whole numbers 'x y' or 'x,y', not {}", quote(line)));
    }
    const Point point{numbers[numbers.size() - 2], numbers.back()};
    return is_y_first_ ? Point{point.y, point.x} : point;
  }

 private:
  static bool names_axis(std::string_view word, std::string_view letter, std::string_view noun) {
    return word.starts_with(noun) || split(word, '_').front() == letter ||
           split(word, '_').back() == letter;
  }

  void read_head(std::span<const std::string_view> words, std::string_view line) {
    is_y_first_ = names_axis(words[0], "y", "row");
    if (!names_axis(words[is_y_first_ ? 1 : 0], "x", "col") ||
        !names_axis(words[is_y_first_ ? 0 : 1], "y", "row")) {
      throw Error(fmt::format(
          "expected a point, or a head that tells x from y such as 'x,y' or 'row,col', not {}",
          quote(line)));
    }
    has_index_ = line.starts_with(',') || line.starts_with(';') || line.starts_with("\"\"");
  }

  bool is_at_top_ = true;
  bool is_y_first_ = false;
  /// A first column without a name, as pandas and R write it.
  bool has_index_ = false;
};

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
  const std::vector<int> numbers = saved_numbers(split_words(text));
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
  PointLines reader;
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

}  // namespace gridpath
