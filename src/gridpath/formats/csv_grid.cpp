#include "gridpath/formats/csv_grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gridpath/formats/cell_reader.hpp"
#include "gridpath/formats/csv_splitter.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

using Fields = std::span<const std::string_view>;

constexpr std::string_view header_prefix = "# gridpath: cells=";
/// The separator is judged from the start of the file, which is taken to reach well below any
/// title.
constexpr std::size_t bytes_to_look_ahead = std::size_t{1} << 16;

struct NumberedLine {
  std::size_t number;
  std::string text;
};

bool is_fence(std::string_view line) { return trim(line).starts_with("```"); }

bool has_content(std::string_view line) {
  return line.find_first_not_of(" \t;,\"") != std::string_view::npos;
}

/// The first lines of a file, and what they say about the rest.
struct Opening {
  std::vector<NumberedLine> lines;
  std::optional<char> named_separator;
  std::optional<Cells> cells;

  explicit Opening(LineReader& reader) {
    for (std::size_t bytes = 0; bytes < bytes_to_look_ahead;) {
      const std::optional<std::string_view> line = reader.next();
      if (!line) {
        break;
      }
      if (!trim(*line).empty() && !take_directive(*line, reader.place())) {
        lines.push_back({reader.place().line, std::string(*line)});
        bytes += line->size();
      }
    }
  }

  bool take_directive(std::string_view line, const Place& place) {
    if (line.starts_with('"')) {
      line.remove_prefix(1);
    }
    if (line.starts_with("sep=") && line.size() > 4) {
      named_separator = line[4];
      return true;
    }
    if (!line.starts_with(header_prefix)) {
      return false;
    }
    line.remove_prefix(header_prefix.size());
    cells = from_name<Cells>(line.substr(0, line.find_first_of(" \t;,\"")));
    if (!cells) {
      throw Error(place, fmt::format("cells= must be walls or costs, not {}", quote(line)));
    }
    return true;
  }

  /// How many lines a separator splits into valid cells, and how many it splits at all.
  [[nodiscard]] std::pair<int, int> evidence_for(char separator, const CellReader& reader) const {
    const auto could_be_cell = [&](std::string_view field) {
      return field.empty() || reader.read(field);
    };
    CsvSplitter splitter(separator);
    std::pair<int, int> counts;
    for (const NumberedLine& line : lines) {
      if (const Fields fields = splitter.split(line.text);
          fields.size() > 1 && has_content(line.text)) {
        counts.first += std::ranges::all_of(fields, could_be_cell) ? 1 : 0;
        ++counts.second;
      }
    }
    return counts;
  }

  [[nodiscard]] char separator(const CellReader& reader) const {
    return named_separator.value_or(
        std::ranges::max({'\t', ';', ',', ' '}, {},
                         [&](char candidate) { return evidence_for(candidate, reader); }));
  }
};

/// Builds the grid from the lines of a file, skipping what stands above and below it.
class RowCollector {
 public:
  RowCollector(std::string file, char separator, Cells cells, const Legend& legend)
      : file_(std::move(file)),
        splitter_(separator),
        reader_(cells, legend, separator == ';'),
        hash_is_cell_(reader_.read("#").has_value()),
        empty_is_cell_(legend.find("").has_value()) {
    map_.cells = cells;
  }

  void add(std::size_t number, std::string_view line) {
    try {
      add_line(number, line);
    } catch (const Error& error) {
      throw Error({file_, number}, error.what());
    }
  }

  LoadedMap finish() && {
    if (!has_rows()) {
      throw Error({file_}, skipped_ == 0 ? "the file is empty"
                                         : "no line holds a row of cells; if the cells are letters "
                                           "or words, give them costs with --legend");
    }
    if (skipped_ > 0) {
      map_.notes.push_back(fmt::format("{}: skipped {} above the grid, which starts on line {}",
                                       file_, counted(skipped_, "line"), first_row_line_));
    }
    return std::move(map_);
  }

 private:
  [[nodiscard]] bool has_rows() const { return map_.grid.height() > 0; }

  void add_line(std::size_t number, std::string_view line) {
    if (line.find_first_not_of(' ') == std::string_view::npos) {
      return;
    }
    if ((!has_content(line) && !empty_is_cell_) || (is_fence(line) && has_rows())) {
      gap_line_ = has_rows() && gap_line_ == 0 ? number : gap_line_;
      return;
    }
    const Fields fields = splitter_.split(line);
    if (!has_rows() && is_preamble(fields)) {
      ++skipped_;
      return;
    }
    if (gap_line_ != 0) {
      throw Error(fmt::format("more rows follow line {}, which holds no cells", gap_line_));
    }
    first_row_line_ = has_rows() ? first_row_line_ : number;
    add_row(fields);
  }

  /// A line of numbers is a row even if none is valid, so that it is refused and not skipped.
  [[nodiscard]] bool is_preamble(Fields fields) const {
    const std::string_view first = fields.front();
    const bool is_spreadsheet_error =
        first.size() > 1 && first[1] >= 'A' && first[1] <= 'Z' &&
        (first.ends_with('!') || first.ends_with('?') || first == "#N/A");
    if (first.starts_with('#') && !is_spreadsheet_error && !(first == "#" && hash_is_cell_)) {
      return true;
    }
    const auto is_cell = [&](std::string_view field) { return reader_.read(field).has_value(); };
    const auto is_word = [](std::string_view field) {
      return !field.empty() && !parse_field_number(field);
    };
    return std::ranges::none_of(fields, is_cell) && std::ranges::any_of(fields, is_word);
  }

  void add_row(Fields fields) {
    const bool ends_in_separator = fields.size() > 1 && fields.back().empty() && !empty_is_cell_;
    if (!has_rows()) {
      rows_end_in_separator_ = ends_in_separator;
    }
    if (rows_end_in_separator_ && ends_in_separator) {
      fields = fields.first(fields.size() - 1);
    }
    row_.clear();
    for (const std::string_view field : fields) {
      const std::optional<double> cost = reader_.read(field);
      if (!cost) {
        throw Error(fmt::format("column {}: {}", row_.size() + 1, reader_.complaint(field)));
      }
      row_.push_back(*cost);
    }
    map_.grid.add_row(row_);
  }

  std::string file_;
  CsvSplitter splitter_;
  CellReader reader_;
  bool hash_is_cell_;
  bool empty_is_cell_;
  bool rows_end_in_separator_ = false;
  std::size_t skipped_ = 0;
  std::size_t first_row_line_ = 0;
  /// A line of bare separators or a closing fence, which only the end of the file may follow.
  std::size_t gap_line_ = 0;
  std::vector<double> row_;
  LoadedMap map_;
};

}  // namespace

LoadedMap read_csv_grid(LineReader& lines, const ReadOptions& options) {
  const Opening opening(lines);
  const Cells cells = options.cells.value_or(opening.cells.value_or(Cells::walls));
  const char separator = opening.separator(CellReader(cells, options.legend, true));
  RowCollector rows(lines.place().file, separator, cells, options.legend);
  for (const NumberedLine& line : opening.lines) {
    rows.add(line.number, line.text);
  }
  while (const std::optional<std::string_view> line = lines.next()) {
    rows.add(lines.place().line, *line);
  }
  return std::move(rows).finish();
}

std::string write_csv_grid(const Grid& grid) {
  std::string text = grid.has_costs() ? fmt::format("{}costs\n", header_prefix) : "";
  for_each_point(grid.extent(), [&](Point point) {
    if (grid.has_costs()) {
      fmt::format_to(std::back_inserter(text), "{}", grid.is_free(point) ? grid.cost(point) : 0);
    } else {
      text += grid.is_free(point) ? '0' : '1';
    }
    text += point.x + 1 < grid.width() ? ',' : '\n';
  });
  return text;
}

}  // namespace gridpath
