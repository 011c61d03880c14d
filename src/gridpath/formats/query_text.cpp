#include "gridpath/formats/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gridpath/files/text.hpp"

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

}  // namespace

Point parse_point(std::string_view text) {
  const std::vector<int> numbers = whole_numbers(split(text, ','));
  if (numbers.size() != 2) {
    throw Error(fmt::format("expected a point X,Y such as 3,4, not {}", quote(text)));
  }
  return {numbers[0], numbers[1]};
}

Query parse_query(std::string_view line) {
  std::string spaced(line);
  std::ranges::replace_if(spaced, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  const std::vector<int> numbers = whole_numbers(split_words(spaced));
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

}  // namespace gridpath
