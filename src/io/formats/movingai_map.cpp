#include "formats/movingai_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/common/line_reader.hpp"

namespace gridpath {
namespace {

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

/// Returns each character's cost under `legend`. The `plain_letters` lose their built-in meaning.
LetterCosts letter_costs(const Legend& legend, std::string_view plain_letters = "") {
  LetterCosts costs{};
  for (std::size_t code = 0; code < costs.size(); ++code) {
    const std::string letter(1, static_cast<char>(code));
    const std::optional<double> built_in =
        plain_letters.find(letter) == std::string_view::npos ? built_in_cost(letter) : std::nullopt;
    costs[code] = legend.find_letter(letter[0]).value_or(
        built_in.value_or(legend.fallback().value_or(unknown)));
  }
  return costs;
}

void require_letters(const Legend& legend) {
  legend.require_each(
      [](const Legend::Entry& entry) {
        return entry.value.size() == 1 || entry.letters || entry.has_whole_number_in({0, 9});
      },
      "a .map has one letter or digit for each, as in 'S=3,A-F=2'");
}

/// Returns the words of the next header line, in lower case.
std::vector<std::string> header_words(LineReader& lines) {
  const std::optional<std::string_view> line = lines.next_filled();
  if (!line) {
    throw FileError(lines.place(), lines.place().line == 0 ? "the file is empty"
                                                           : "the file ends inside its header");
  }
  const std::string lower = lowercase(*line);
  const std::vector<std::string_view> words = split_words(lower);
  return {words.begin(), words.end()};
}

void require_octile(const std::vector<std::string>& words) {
  if (words.size() != 2 || words[0] != "type") {
    throw Error(
        "there is no 'type octile' or 'height H' line, so this is not a Moving AI grid map; "
        "other formats share the .map extension and are not supported");
  }
  if (words[1] != "octile") {
    throw Error(fmt::format(
        "maps of type {} are another format and are not supported; only 'type octile' is",
        quote(words[1])));
  }
}

bool names_a_side(const std::vector<std::string>& words) {
  return words[0] == "width" || words[0] == "height";
}

void take_side(const std::vector<std::string>& words, Extent& extent) {
  int& side = words[0] == "width" ? extent.width : extent.height;
  if (words.size() != 2 || !names_a_side(words) || side != 0) {
    throw Error("expected one 'height H' line and one 'width W' line");
  }
  side = parse_side(words[0], words[1]);
}

/// Reads the header and returns the map's size. Multi-agent solvers ship maps without a type, and
/// some with just `rows,columns` for a header.
Extent read_header(LineReader& lines) {
  std::vector<std::string> words = header_words(lines);
  if (const std::vector<std::string_view> sides = split(words[0], ',');
      words.size() == 1 && sides.size() == 2 && parse_number<int>(sides[0])) {
    return {parse_side("width", sides[1]), parse_side("height", sides[0])};
  }
  if (!names_a_side(words)) {
    require_octile(words);
    words = header_words(lines);
  }
  Extent extent;
  take_side(words, extent);
  take_side(header_words(lines), extent);
  if (header_words(lines) != std::vector<std::string>{"map"}) {
    throw Error("expected the line 'map' before the rows");
  }
  return extent;
}

bool has_any(std::string_view text, std::string_view letters) {
  return std::ranges::any_of(letters,
                             [&](char letter) { return text.find(letter) != std::string::npos; });
}

class LetterRows {
 public:
  LetterRows(Extent extent, const Legend& legend)
      : legend_(&legend), meanings_(legend), row_(extent.width) {}

  [[nodiscard]] int height() const { return map_.grid.height(); }

  void add(std::string_view line) {
    meanings_.read_row(line, row_);
    map_.grid.add_row(row_);
    if (map_.water.height() > 0 || has_any(line, "Ww")) {
      add_water(line);
    }
    if (!legend_->empty()) {
      letters_ += line;
    }
  }

  LoadedMap finish() && {
    if (const std::optional<std::string> note = meanings_.adapt_to(letters_)) {
      map_.grid = meanings_.read_grid(letters_, map_.grid.width());
      map_.notes.push_back(*note);
    }
    if (map_.water.free_count() == 0) {
      map_.water = {};
    } else if (!legend_->find_letter('W')) {
      map_.notes.push_back(
          fmt::format("water (W) was read as a wall; the format lets a path from water cross "
                      "it, so for such a query give --legend '{}'",
                      water_legend));
    }
    return std::move(map_);
  }

 private:
  void add_water(std::string_view line) {
    if (map_.water.height() == 0 && height() > 1) {
      map_.water = Grid({map_.grid.width(), height() - 1}, wall);
    }
    std::ranges::transform(line, row_, row_.begin(), [](char letter, double cost) {
      return (letter == 'W' || letter == 'w') && cost == wall ? 1 : wall;
    });
    map_.water.add_row(row_);
  }

  const Legend* legend_;
  MapLetters meanings_;
  std::vector<double> row_;
  /// With a legend, this keeps all rows' letters, to read them again if G and O prove ordinary.
  std::string letters_;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_movingai_map(InputFile& input, const ReadOptions& options) {
  LineReader lines(input);
  const Extent extent = locating_errors(lines.place(), [&] { return read_header(lines); });
  require_letters(options.legend);
  LetterRows rows(extent, options.legend);
  while (const std::optional<std::string_view> line = lines.next_filled()) {
    if (rows.height() == extent.height) {
      throw FileError(lines.place(), fmt::format("more rows than the header's {}", extent.height));
    }
    locating_errors(lines.place(), [&] { rows.add(*line); });
  }
  if (rows.height() < extent.height) {
    throw FileError(lines.place(), fmt::format("the file ends after {}, the header says {}",
                                               counted(rows.height(), "row"), extent.height));
  }
  return std::move(rows).finish();
}

std::string write_movingai_map(const Grid& grid) {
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

MapLetters::MapLetters(const Legend& legend) : legend_(&legend), costs_(letter_costs(legend)) {}

void MapLetters::read_row(std::string_view line, std::span<double> row) const {
  if (line.size() != row.size()) {
    throw Error(
        fmt::format("row has {}, the header says {}", counted(line.size(), "cell"), row.size()));
  }
  std::ranges::transform(line, row.begin(), [&](unsigned char letter) { return costs_[letter]; });
  if (const auto bad = std::ranges::find(row, unknown); bad != row.end()) {
    const std::size_t column = bad - row.begin();
    throw Error(fmt::format("column {}: unknown letter {}; give it a cost with --legend",
                            column + 1, quote(line.substr(column, 1))));
  }
}

Grid MapLetters::read_grid(std::string_view letters, int width) const {
  Grid grid;
  for (std::vector<double> row(width); !letters.empty(); letters.remove_prefix(row.size())) {
    read_row(letters.substr(0, row.size()), row);
    grid.add_row(row);
  }
  return grid;
}

std::optional<std::string> MapLetters::adapt_to(std::string_view letters) {
  constexpr std::string_view kinds = "GOgo";
  const auto is_unlisted = [&](char letter) {
    return letters.find(letter) != std::string::npos && !legend_->find_letter(letter);
  };
  if (!has_any(letters, "ABCDEFHIJKLMNPQRUVXYZabcdefhijklmnpqruvxyz") ||
      std::ranges::none_of(kinds, is_unlisted)) {
    return std::nullopt;
  }
  if (!legend_->fallback()) {
    throw Error(
        "the map has terrain letters, so G and O may be kinds of ground too; list them in "
        "--legend, as in 'G=1,O=wall' for their usual meanings");
  }
  costs_ = letter_costs(*legend_, kinds);
  return "the map has terrain letters, so * covers G and O too, unless the legend lists them";
}

}  // namespace gridpath
