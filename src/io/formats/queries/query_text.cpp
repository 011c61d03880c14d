#include "formats/queries/query_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "files/text.hpp"
#include "formats/csv/csv_splitter.hpp"
#include "formats/queries/geojson_points.hpp"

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

/// Skips any byte order mark, and returns true if a JSON object comes next.
bool starts_with_object(InputFile& input) {
  input.skip(byte_order_mark);
  const std::size_t first = input.pending().find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && input.pending()[first] == '{';
}

std::vector<Point> cells_of_geojson(InputFile& input, const LoadedMap& map,
                                    const std::optional<Frame>& frame) {
  std::vector<Point> cells;
  for (const auto [x, y] : read_geojson_points(input, map.raster.projection)) {
    try {
      const std::optional<Point> cell =
          cell_for(x, y, map.raster.projection.is_on_globe() ? map.frame : frame);
      if (!cell) {
        throw Error(
            "it is no cell, and the map has no projection; for places in its own units, give "
            "--world");
      }
      require_inside(map.grid.extent(), *cell, "the cell");
      cells.push_back(*cell);
    } catch (const Error& error) {
      throw Error(concat("point ", cells.size(), ", in the map's coordinates: ", error.what(),
                         map.raster.projection.is_on_globe() ? "; longitude comes first" : ""),
                  error.kind());
    }
  }
  if (cells.empty()) {
    throw Error("the GeoJSON has no points");
  }
  return cells;
}

std::vector<Point> cells_of_lines(InputFile& input, Extent map, const std::optional<Frame>& frame) {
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
  return points;
}

}  // namespace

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

std::vector<Point> read_points(const std::filesystem::path& path, const LoadedMap& map,
                               const std::optional<Frame>& frame) {
  InputFile input(path);
  std::vector<Point> points = locating_errors({input.name()}, [&] {
    return starts_with_object(input) ? cells_of_geojson(input, map, frame)
                                     : cells_of_lines(input, map.grid.extent(), frame);
  });
  if (points.empty()) {
    throw FileError({input.name()}, "there are no points; write one 'x y' a line");
  }
  return points;
}

}  // namespace gridpath
