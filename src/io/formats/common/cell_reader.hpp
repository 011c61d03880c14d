#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/read_options.hpp"
#include "grid/grid.hpp"

namespace gridpath {

/// This masks a Tiled tile id, whose top four bits are flags for the tile's flips and turns.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

/// Says which mark may group thousands in a file, making a number such as 9,000 ambiguous.
enum class ThousandsMark : std::uint8_t { comma, point, none };

/// Turns the text of one field of a numeric grid into a cell's cost, or under `Cells::heights` into
/// its height, which is NaN if it is missing.
class CellReader {
 public:
  CellReader(Cells cells, const Legend& legend,
             ThousandsMark thousands_mark = ThousandsMark::comma);

  /// Returns the cost of the cell that `field` spells, or nothing if it is not a valid cell.
  [[nodiscard]] std::optional<double> read(std::string_view field) const {
    return field.size() == 1 ? single_letters_[static_cast<unsigned char>(field[0])]
                             : read_cached(field);
  }

  /// Returns the cost of a cell that holds `number`, or nothing if it is not a valid cell.
  [[nodiscard]] std::optional<double> read_number(double number) const;

  /// Returns whether numbers are walls, costs or heights, or nothing if they are tile ids.
  [[nodiscard]] std::optional<Cells> reading() const {
    return tile_ids_ ? std::nullopt : std::optional(cells_);
  }

  /// Returns a message that says why `read` refuses `field`, and what to do about it.
  [[nodiscard]] std::string error_for(std::string_view field) const;

  /// Returns the notes for the user, after the last cell is read. Throws an `Error` for a legend
  /// entry that is a miswritten range, or for a field that could mean two things.
  [[nodiscard]] std::vector<std::string> review() const;

 private:
  struct Recent {
    std::string field;
    std::optional<double> cost;
  };

  [[nodiscard]] std::optional<double> read_cached(std::string_view field) const;
  [[nodiscard]] std::optional<double> interpret(std::string_view field) const;
  void record_stray_word(std::string_view word) const;
  [[nodiscard]] std::optional<double> cost_of_flipped(double number, double tile) const;
  [[nodiscard]] std::optional<double> cost_of(double number) const;
  [[nodiscard]] bool is_ambiguous(std::string_view field) const;

  Cells cells_;
  const Legend* legend_;
  /// True if the legend lists `*` and -1, Tiled's empty cell. Even 0 and 1 are then tile ids.
  bool tile_ids_;
  ThousandsMark thousands_mark_;
  /// This holds the cost of every field of one character, since most fields are one digit.
  std::array<std::optional<double>, 256> single_letters_;
  /// This caches the costs of longer fields, which repeat and are slow to parse or look up.
  mutable std::array<Recent, 256> recent_;
  /// This holds the fields met so far, in lower case, that the legend lists and are not numbers.
  mutable std::set<std::string> listed_words_;
  /// This is the error message for the first field that could mean two things.
  mutable std::string ambiguity_;
  /// This is the first non-numeric field of several characters that only the legend's `*` matched.
  mutable std::string stray_word_;
};

/// Returns the number in a field, which may have a decimal point or comma, or be a boolean.
[[nodiscard]] std::optional<double> parse_field_number(std::string_view field);

/// True if `field` is a word that programs write for a missing value, such as `NA` or `null`.
[[nodiscard]] bool is_word_for_missing(std::string_view field);

/// Appends a map's cells to `text`: 0s and 1s, or if it has costs, the costs with 0 for a wall.
void append_number_rows(std::string& text, const Grid& grid, char between_cells,
                        std::string_view between_rows);

}  // namespace gridpath
