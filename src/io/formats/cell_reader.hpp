#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/read_options.hpp"

namespace gridpath {

/// The mark that may group thousands in a file. Before three digits it is not guessed at.
enum class ThousandsMark : std::uint8_t { comma, point, none };

/// Turns the text of one field of a numeric grid into a cell's cost.
class CellReader {
 public:
  CellReader(Cells cells, const Legend& legend,
             ThousandsMark thousands_mark = ThousandsMark::comma);

  /// Nothing if the field is not a valid cell.
  [[nodiscard]] std::optional<double> read(std::string_view field) const {
    return field.size() == 1 ? single_letters_[static_cast<unsigned char>(field[0])]
                             : recall(field);
  }

  /// The same for a number that is not text.
  [[nodiscard]] std::optional<double> read_number(double number) const;

  /// How numbers are read. Nothing if they are tile ids.
  [[nodiscard]] std::optional<Cells> reading() const {
    return tile_ids_ ? std::nullopt : std::optional(cells_);
  }

  /// Why `read` refuses a field, and what to do about it.
  [[nodiscard]] std::string complaint(std::string_view field) const;

  /// Call after the last cell. Throws an `Error` for a legend entry that was meant as numbers and
  /// names none, or for a field that has two readings. Returns the notes.
  [[nodiscard]] std::vector<std::string> review() const;

 private:
  struct Recent {
    std::string field;
    std::optional<double> cost;
  };

  [[nodiscard]] std::optional<double> recall(std::string_view field) const;
  [[nodiscard]] std::optional<double> interpret(std::string_view field) const;
  void see_stray_word(std::string_view word) const;
  [[nodiscard]] std::optional<double> cost_of_flipped(double number, double tile) const;
  [[nodiscard]] std::optional<double> cost_of(double number) const;
  [[nodiscard]] bool is_ambiguous(std::string_view field) const;

  Cells cells_;
  const Legend* legend_;
  /// A legend with both -1 and `*` describes tile ids, among which 0 and 1 are nothing special.
  bool tile_ids_;
  ThousandsMark thousands_mark_;
  /// Most fields are one digit long, so those are worked out in advance.
  std::array<std::optional<double>, 256> single_letters_;
  /// Longer ones repeat too, and are slow to parse or to find in a legend.
  mutable std::array<Recent, 256> recent_;
  /// The fields, in lower case, that are no numbers and that the legend lists.
  mutable std::set<std::string> listed_words_;
  /// The message for the first field that has two readings.
  mutable std::string doubt_;
  /// The first field of several characters that is no number and that only `*` covers.
  mutable std::string stray_word_;
};

/// The number in a field as spreadsheets write it: with a decimal point or comma, or as a boolean.
[[nodiscard]] std::optional<double> parse_field_number(std::string_view field);

}  // namespace gridpath
