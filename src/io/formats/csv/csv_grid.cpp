#include "formats/csv/csv_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/text.hpp"
#include "formats/common/cell_reader.hpp"
#include "formats/csv/csv_layout.hpp"
#include "formats/csv/csv_rows.hpp"

namespace gridpath {
namespace {

constexpr std::size_t max_lines_above = 10'000;
/// At most this many lines may hold no cells. A spreadsheet may save that many empty rows.
constexpr std::size_t max_lines_without_cells = std::size_t{1} << 20;
constexpr std::size_t max_bytes_without_cells = std::size_t{1} << 25;

bool is_fence(std::string_view line) { return trim(line).starts_with("```"); }

LoadedMap without_first_column(const LoadedMap& map) {
  LoadedMap rest{.cells = map.cells, .notes = map.notes};
  std::vector<double> row(map.grid.width() - 1);
  for (int y = 0; y < map.grid.height(); ++y) {
    for (int x = 1; x < map.grid.width(); ++x) {
      row[x - 1] = map.value({x, y});
    }
    rest.add_row(row);
  }
  return rest;
}

/// Reads a CSV grid line by line, and skips the titles, headers and index column around the cells.
/// A line that has only separators is called bare here.
class CsvGridReader {
 public:
  CsvGridReader(std::string file, char separator, ThousandsMark thousands_mark, Cells cells,
                const Legend& legend, HeaderDetector header)
      : place_{std::move(file)},
        separator_(separator),
        splitter_(separator),
        reader_(cells, legend, thousands_mark),
        settings_{.empty_is_cell = cells == Cells::heights || legend.find("").has_value(),
                  .may_be_walls_only = cells == Cells::walls && legend.empty()},
        rows_(reader_, settings_),
        header_(header) {}

  void add(std::size_t number, std::string_view line) {
    place_.line = number;
    locating_errors(place_, [&] { add_line(line); });
  }

  LoadedMap finish() && {
    if (!has_rows()) {
      throw FileError({place_.file},
                      skipped_ == 0 ? "the file is empty"
                                    : "no line holds a row of cells; if the cells are letters or "
                                      "words, give them costs with --legend");
    }
    const bool is_walls_only = rows_.is_walls_only();
    LoadedMap map = std::move(rows_).finish();
    map.notes = reader_.review();
    const auto note = [&](bool applies, std::string_view text) {
      if (applies) {
        map.notes.emplace_back(text);
      }
    };
    const bool has_index = header_.finish(map.notes) && map.grid.width() > 1;
    if (has_index) {
      map = without_first_column(map);
    }
    if (header_.was_requested() && skipped_ == 0 && !has_index) {
      throw Error(
          "--header yes finds no header: the first row is neither text nor a count from 0 or 1, "
          "and the first column is no count from 0; remove the header from the file");
    }
    const bool starts_bare = is_walls_only && bare_above_ > 0;
    const std::size_t above = skipped_ + bare_above_title_ + (starts_bare ? 0 : bare_above_);
    note(above > 0,
         fmt::format("skipped {} above the grid, which starts on line {}", counted(above, "line"),
                     starts_bare ? first_bare_line_ : first_row_line_));
    note(has_index || index_column_.were_found(),
         "skipped the first column, an index that numbers the rows");
    note(is_walls_only, "only the walls are marked, so empty cells were read as free");
    return map;
  }

 private:
  [[nodiscard]] bool has_rows() const { return first_row_line_ != 0; }

  void add_line(std::string_view line) {
    const CsvFields fields = splitter_.split(line);
    if (fields.empty() || (separator_ != '\t' && trim(line).empty())) {
      count_line_without_cells(line);
    } else if (!has_content(line) && (!settings_.empty_is_cell || fence_line_ != 0)) {
      add_bare(line, fields);
    } else if (has_rows() && is_fence(line)) {
      count_line_without_cells(line);
      fence_line_ = place_.line;
    } else if (!has_rows() &&
               (is_text(fields) || is_pandas_header(fields) || header_.takes_as_header(fields))) {
      skip_above(line, fields);
    } else {
      add_row(fields);
    }
  }

  void add_row(CsvFields fields) {
    if (fence_line_ != 0) {
      throw Error(fmt::format("more rows follow line {}, which holds no cells", fence_line_));
    }
    first_row_line_ = has_rows() ? first_row_line_ : place_.line;
    const CsvFields cells = index_column_.strip(fields);
    if (!index_column_.were_found()) {
      header_.see_row(cells);
    }
    rows_.add(place_, cells);
  }

  void add_bare(std::string_view line, CsvFields fields) {
    // A line of only separators may be a free row of a sheet that marks only its walls. It counts
    // towards the limit on lines without cells only if it cannot be a row of any map.
    if (++bare_lines_ > max_side || fields.size() > max_side || line.size() > 4 * fields.size()) {
      count_line_without_cells(line);
    }
    if (!has_rows() && bare_above_++ == 0) {
      first_bare_line_ = place_.line;
    }
    if (fence_line_ == 0 && !index_column_.were_found()) {
      rows_.add_bare(place_, fields);
    }
  }

  void skip_above(std::string_view line, CsvFields fields) {
    count_line_without_cells(line);
    if (++skipped_ > max_lines_above) {
      throw Error(
          fmt::format("no row of cells comes in the first {} lines; if the cells are "
                      "letters or words, give them costs with --legend",
                      max_lines_above));
    }
    index_column_.see_header(fields);
    bare_above_title_ += std::exchange(bare_above_, 0);
    rows_ = CsvRows(reader_, settings_);  // Empty rows above a title are not in the grid.
  }

  void count_line_without_cells(std::string_view line) {
    bytes_without_cells_ += line.size();
    if (++lines_without_cells_ > max_lines_without_cells ||
        bytes_without_cells_ > max_bytes_without_cells) {
      throw Error("the lines without cells pass the limit; remove them");
    }
  }

  /// True if a line is a title or a comment. A line of numbers is a row even if none is valid, so
  /// that it is refused and not skipped.
  [[nodiscard]] bool is_text(CsvFields fields) const {
    const std::string_view first = fields.front();
    if (first.starts_with('#') && !is_missing_value(first) &&
        !(first == "#" && reader_.read("#"))) {
      return true;
    }
    const auto is_cell = [&](std::string_view field) {
      const std::optional<double> value = reader_.read(field);
      return value && !std::isnan(*value);
    };
    const auto is_word = [](std::string_view field) {
      return !field.empty() && !parse_field_number(field) && !is_missing_value(field);
    };
    return std::ranges::none_of(fields, is_cell) && std::ranges::any_of(fields, is_word);
  }

  /// True if `field` is what spreadsheets write for a failed value, such as `#REF!` or `n/a`.
  static bool is_missing_value(std::string_view field) {
    const bool is_spreadsheet_error = field.size() > 1 && field[0] == '#' && field[1] >= 'A' &&
                                      field[1] <= 'Z' &&
                                      (field.ends_with('!') || field.ends_with('?'));
    return is_spreadsheet_error || is_word_for_missing(field);
  }

  Place place_;
  char separator_;
  CsvSplitter splitter_;
  CellReader reader_;
  CsvRows::Settings settings_;
  CsvRows rows_;
  IndexColumn index_column_;
  HeaderDetector header_;
  /// This counts the lines of text above the grid.
  std::size_t skipped_ = 0;
  /// These count the lines of only separators before the last title, and between it and the grid.
  std::size_t bare_above_title_ = 0;
  std::size_t bare_above_ = 0;
  std::size_t first_bare_line_ = 0;
  std::size_t bare_lines_ = 0;
  std::size_t lines_without_cells_ = 0;
  std::size_t bytes_without_cells_ = 0;
  std::size_t first_row_line_ = 0;
  /// This is the line number of the Markdown code fence that closes the grid, or 0.
  std::size_t fence_line_ = 0;
};

}  // namespace

LoadedMap read_csv_grid(InputFile& input, const ReadOptions& options) {
  LineReader lines(input);
  const CsvSample sample(lines);
  const Cells cells = options.cells.value_or(sample.cells().value_or(Cells::walls));
  const char separator = sample.separator(cells, options.legend);
  CsvGridReader reader(
      input.name(), separator, sample.thousands_mark(separator, cells), cells, options.legend,
      HeaderDetector({.header = options.header,
                      .is_own_file = sample.cells() || sample.frame(),
                      .cells = cells,
                      .has_padded_numbers = sample.has_padded_numbers(separator)}));
  for (const CsvSample::Line& line : sample.lines()) {
    reader.add(line.number, line.text);
  }
  while (const std::optional<std::string_view> line = lines.next_with_more_than(" ")) {
    reader.add(lines.place().line, *line);
  }
  LoadedMap map = std::move(reader).finish();
  if (std::optional<Frame> frame = sample.frame()) {
    frame->width = map.grid.width();
    frame->height = map.grid.height();
    frame->has_metres = sample.projection().has_metres();
    require_valid(*frame);
    map.place(*frame);
    map.raster.projection = sample.projection();
  }
  return map;
}

std::string csv_place_lines(const Frame& frame, const Projection& projection) {
  std::string one_line = projection.text();
  std::ranges::replace_if(
      one_line, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  // ArcInfo's older form needs its line ends, and has no brackets.
  const bool fits_a_line = one_line.starts_with('+') || one_line.find('[') != std::string::npos;
  return fmt::format("{}{} {} {} {} {} {}\n", csv_frame_directive, frame.origin.x, frame.origin.y,
                     frame.cell_size, frame.yaw, frame.aspect, frame.equator_radius) +
         (fits_a_line ? concat(csv_projection_directive, one_line, "\n") : "");
}

std::string write_csv_grid(const Grid& grid, char separator) {
  std::string text = grid.has_costs() ? fmt::format("{}costs\n", csv_cells_directive) : "";
  append_number_rows(text, grid, separator, "\n");
  text += '\n';
  return text;
}

}  // namespace gridpath
