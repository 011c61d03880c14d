#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/common/cell_reader.hpp"
#include "formats/common/line_reader.hpp"
#include "formats/common/read_options.hpp"
#include "formats/csv/csv_splitter.hpp"

namespace gridpath {

/// True if a line holds more than separators and quotes.
[[nodiscard]] inline bool has_content(std::string_view line) {
  return line.find_first_not_of(csv_filler) != std::string_view::npos;
}

/// Reads the first lines of a CSV grid, and infers the file's separator and number style from them.
class CsvSample {
 public:
  struct Line {
    std::size_t number;
    std::string text;
  };

  explicit CsvSample(LineReader& reader);

  /// Returns the sampled lines, without blank lines and directives.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] std::optional<Cells> cells() const { return cells_; }
  /// Returns the frame that a directive gives, which lacks the map's size.
  [[nodiscard]] const std::optional<Frame>& frame() const { return frame_; }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] char separator(Cells cells, const Legend& legend) const;
  [[nodiscard]] ThousandsMark thousands_mark(char separator, Cells cells) const;
  /// True if some whole number is spelled as in `1.0`, which is how pandas writes floats.
  [[nodiscard]] bool has_padded_numbers(char separator) const;

 private:
  bool take_directive(std::string_view line, const Place& place);
  [[nodiscard]] std::array<int, 3> evidence_for(char separator, const CellReader& reader) const;

  std::vector<Line> lines_;
  std::optional<char> named_separator_;
  std::optional<Cells> cells_;
  std::optional<Frame> frame_;
  Projection projection_;
};

/// True if the fields count up from `first`, as the column names 0, 1, 2... of pandas do.
[[nodiscard]] bool counts_from(int first, CsvFields fields);

/// True if the fields are `,0,1,2...`, which is the header that pandas writes by default.
[[nodiscard]] bool is_pandas_header(CsvFields fields);

/// Strips the row numbers that pandas and R put first, under a header whose first field is empty.
class IndexColumn {
 public:
  /// Takes note of a line of text above the grid. The last such line is taken as the header.
  void see_header(CsvFields fields);

  /// Returns a row without its row number, if any. Throws an `Error` if that is out of sequence.
  [[nodiscard]] CsvFields strip(CsvFields fields);

  [[nodiscard]] bool were_found() const { return next_.has_value(); }

 private:
  /// This is the number of fields in the header if its first is empty, and otherwise 0.
  std::size_t header_size_ = 0;
  /// True if the header is `,0,1,2...`. That could also be a map row with an empty first cell, so
  /// the row numbers below it must then be exactly as pandas writes them.
  bool header_is_numbered_ = false;
  std::optional<int> next_;
};

/// Decides whether a first row or column that counts 0, 1, 2... is a header or map cells, in a file
/// whose top left field is not empty. pandas writes such a row for `index=False`, and such a column
/// for `header=False`.
class HeaderDetector {
 public:
  struct Evidence {
    std::optional<CsvHeader> header;
    /// True if the file starts with gridpath's `cells=` line. gridpath writes no header.
    bool is_own_file = false;
    Cells cells = Cells::walls;
    /// True if the file spells whole numbers as `1.0`, so that a plain `0,1,2` must be a header.
    bool has_padded_numbers = false;
  };

  explicit HeaderDetector(Evidence evidence) : evidence_(evidence) {}

  /// True if this line, before the first row of cells, numbers the columns. At most one line does.
  [[nodiscard]] bool takes_as_header(CsvFields fields);
  void see_row(CsvFields fields);
  [[nodiscard]] bool was_requested() const { return evidence_.header == CsvHeader::yes; }
  /// Returns whether the first column numbers the rows. Throws an `Error` if the first row or
  /// column could be either a header or cells.
  [[nodiscard]] bool finish(std::vector<std::string>& notes) const;

 private:
  /// Returns how many fields must count 0, 1, 2... to suggest a header. A grid of walls needs more
  /// than one of costs, since its cells often count a short way by chance.
  [[nodiscard]] std::size_t shortest_count() const {
    return evidence_.cells == Cells::walls ? 8 : 3;
  }
  void require_cells(std::string_view line, std::vector<std::string>& notes) const;

  Evidence evidence_;
  bool has_header_ = false;
  bool first_row_counts_ = false;
  bool first_column_counts_ = true;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace gridpath
