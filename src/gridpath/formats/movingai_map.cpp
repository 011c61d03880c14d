#include "gridpath/formats/movingai_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "gridpath/formats/line_reader.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

/// The cost of each letter, or `unknown`.
using LetterCosts = std::array<double, 256>;
constexpr double unknown = 0;

std::optional<double> built_in_cost(std::string_view letter) {
  if (std::string_view(".gs").find(lowercase(letter)) != std::string_view::npos) {
    return 1;
  }
  if (std::string_view("@otw").find(lowercase(letter)) != std::string_view::npos) {
    return wall;
  }
  return std::nullopt;
}

LetterCosts letter_costs(const Legend& legend) {
  LetterCosts costs{};
  for (std::size_t code = 0; code < costs.size(); ++code) {
    const std::string letter(1, static_cast<char>(code));
    costs[code] = legend.find(letter).value_or(
        built_in_cost(letter).value_or(legend.fallback().value_or(unknown)));
  }
  return costs;
}

/// The words of the next header line, in lower case.
std::vector<std::string> header_words(LineReader& lines) {
  const std::optional<std::string_view> line = lines.next_filled();
  if (!line) {
    throw Error(lines.place(),
                lines.place().line == 0 ? "the file is empty" : "the file ends inside its header");
  }
  const std::string lower = lowercase(*line);
  const std::vector<std::string_view> words = split_words(lower);
  return {words.begin(), words.end()};
}

void read_type(LineReader& lines) {
  const std::vector<std::string> words = header_words(lines);
  if (words.size() != 2 || words[0] != "type") {
    throw Error(lines.place(),
                "there is no 'type octile' line, so this is not a Moving AI grid map; other "
                "formats share the .map extension and are not supported");
  }
  if (words[1] != "octile") {
    throw Error(lines.place(),
                fmt::format("maps of type {} are another format and are not supported; only "
                            "'type octile' is",
                            quote(words[1])));
  }
}

void read_side(LineReader& lines, Extent& extent) {
  const std::vector<std::string> words = header_words(lines);
  int& side = words[0] == "width" ? extent.width : extent.height;
  if (words.size() != 2 || (words[0] != "width" && words[0] != "height") || side != 0) {
    throw Error(lines.place(), "expected one 'height H' line and one 'width W' line");
  }
  side = locating_errors(lines.place(), [&] { return parse_side(words[0], words[1]); });
}

Extent read_header(LineReader& lines) {
  read_type(lines);
  Extent extent;
  read_side(lines, extent);
  read_side(lines, extent);
  if (header_words(lines) != std::vector<std::string>{"map"}) {
    throw Error(lines.place(), "expected the line 'map' before the rows");
  }
  return extent;
}

void read_row(std::string_view line, const LetterCosts& costs, std::span<double> row) {
  if (line.size() != row.size()) {
    throw Error(
        fmt::format("row has {}, the header says {}", counted(line.size(), "cell"), row.size()));
  }
  std::ranges::transform(line, row.begin(), [&](unsigned char letter) { return costs[letter]; });
  if (const auto bad = std::ranges::find(row, unknown); bad != row.end()) {
    const std::size_t column = bad - row.begin();
    throw Error(fmt::format("column {}: unknown letter {}; give it a cost with --legend",
                            column + 1, quote(line.substr(column, 1))));
  }
}

}  // namespace

LoadedMap read_movingai_map(InputFile& input, const ReadOptions& options) {
  LineReader lines(input);
  const Extent extent = read_header(lines);
  const LetterCosts costs = letter_costs(options.legend);
  std::vector<double> row(extent.width);
  Grid grid;
  while (const std::optional<std::string_view> line = lines.next_filled()) {
    if (grid.height() == extent.height) {
      throw Error(lines.place(), fmt::format("more rows than the header's {}", extent.height));
    }
    locating_errors(lines.place(), [&] { read_row(*line, costs, row); });
    grid.add_row(row);
  }
  if (grid.height() < extent.height) {
    throw Error(lines.place(), fmt::format("the file ends after {}, the header says {}",
                                           counted(grid.height(), "row"), extent.height));
  }
  return {.grid = std::move(grid)};
}

std::string write_movingai_map(const Grid& grid) {
  if (grid.has_costs()) {
    throw Error("a .map file cannot hold terrain costs; write a .csv or .json instead");
  }
  std::string text =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
  for_each_point(grid.extent(), [&](Point point) {
    text += grid.is_free(point) ? '.' : '@';
    if (point.x + 1 == grid.width()) {
      text += '\n';
    }
  });
  return text;
}

void read_map_letters(std::string_view line, std::span<double> row) {
  static const LetterCosts built_in = letter_costs({});
  if (const std::size_t bad = line.find_first_not_of(".GSgs@OTWotw");
      bad != std::string_view::npos) {
    throw Error(fmt::format("column {}: unknown letter {}", bad + 1, quote(line.substr(bad, 1))));
  }
  read_row(line, built_in, row);
}

}  // namespace gridpath
