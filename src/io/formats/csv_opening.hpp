#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/cell_reader.hpp"
#include "formats/csv_splitter.hpp"
#include "formats/line_reader.hpp"

namespace gridpath {

/// True if a line holds more than separators and quotes.
[[nodiscard]] inline bool has_content(std::string_view line) {
  return line.find_first_not_of(csv_filler) != std::string_view::npos;
}

/// Reads the first lines of a CSV grid, and infers the file's separator and number style from them.
class CsvOpening {
 public:
  struct Line {
    std::size_t number;
    std::string text;
  };

  explicit CsvOpening(LineReader& reader);

  /// Returns the sampled lines, without blank lines and the `sep=` and `cells=` directives.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] std::optional<Cells> cells() const { return cells_; }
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
};

}  // namespace gridpath
