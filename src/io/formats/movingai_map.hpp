#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "files/input_file.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// This legend makes water free and land a wall, since the format allows paths within water.
inline constexpr std::string_view water_legend = "W=1,.=wall,G=wall,S=wall";

/// Reads a Moving AI `.map`: a header of four lines, then a letter for each cell.
[[nodiscard]] LoadedMap read_movingai_map(InputFile& input, const ReadOptions& options);

/// Returns the text of a Moving AI `.map`. The format holds only walls, so costs are not written.
[[nodiscard]] std::string write_movingai_map(const Grid& grid);

/// Turns the letters of a Moving AI map into costs, by a legend and their built-in meanings.
class MapLetters {
 public:
  /// The legend must outlive this object.
  explicit MapLetters(const Legend& legend);

  /// Writes the costs of a line's letters. Throws an `Error` unless they are known and fill `row`.
  void read_row(std::string_view line, std::span<double> row) const;
  /// Returns the grid that `letters` spell in rows of `width`.
  [[nodiscard]] Grid read_grid(std::string_view letters, int width) const;

  /// Makes G and O ordinary letters if `letters` are those of a terrain map, which letters its
  /// kinds of ground from A on. Returns a note for the user if that changes what they mean. Throws
  /// an `Error` if the legend then does not cover them.
  std::optional<std::string> adapt_to(std::string_view letters);

 private:
  const Legend* legend_;
  /// This holds a cell's cost by its character's code, or 0 for an invalid character.
  std::array<double, 256> costs_;
};

}  // namespace gridpath
