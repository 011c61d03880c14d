#include "formats/raster/asc_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "formats/common/cell_reader.hpp"

namespace gridpath {
namespace {

constexpr auto esri_keys =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner",
                                     "yllcenter", "cellsize", "dx", "dy", "nodata_value"});
constexpr auto grass_keys = std::to_array<std::string_view>(
    {"north:", "south:", "east:", "west:", "rows:", "cols:", "null:", "type:", "multiplier:"});

/// Reads degrees, and perhaps minutes and seconds, before a compass letter, as in `60:00:54N`.
std::optional<double> parse_angle(std::string_view text) {
  const std::size_t compass = std::string_view("nesw").find(lowercase(text).back());
  if (compass == std::string_view::npos) {
    return std::nullopt;
  }
  double degrees = 0;
  double unit = compass < 2 ? 1 : -1;
  for (const std::string_view part : split(text.substr(0, text.size() - 1), ':')) {
    const std::optional<double> number = parse_number<double>(part);
    if (!number) {
      return std::nullopt;
    }
    degrees += *number * unit;
    unit /= 60;
  }
  return degrees;
}

class AscKeys {
 public:
  explicit AscKeys(TokenReader& tokens) {
    std::optional<std::string_view> word = tokens.next();
    is_grass_ = word && word->find(':') != std::string_view::npos;
    while (word && take_entry(*word, tokens)) {
      word = tokens.next();
    }
    if (word) {
      header_.first_cell = *word;
    }
  }

  AscHeader header() && {
    if (is_grass_) {
      read_grass();
    } else {
      read_esri();
    }
    return std::move(header_);
  }

 private:
  [[nodiscard]] std::span<const std::string_view> keys() const {
    return is_grass_ ? std::span<const std::string_view>(grass_keys) : esri_keys;
  }

  /// Stores the key `word` and its value, or returns false if `word` is no key. GRASS needs no
  /// space between a key and its value.
  bool take_entry(std::string_view word, TokenReader& tokens) {
    const std::size_t length = is_grass_ ? word.find(':') + 1 : word.size();
    const std::string key = lowercase(word.substr(0, length));
    if (std::ranges::count(keys(), key) == 0) {
      return false;
    }
    const std::string_view text =
        length < word.size() ? word.substr(length) : tokens.word("the value of " + key);
    if (!texts_.emplace(key, text).second) {
      throw Error(fmt::format("{} is given twice", key));
    }
    if (key != "null:" && key != "type:" && (key != "nodata_value" || !spells_missing_data(text))) {
      numbers_[key] = parse_value(key, text);
    }
    return true;
  }

  double parse_value(const std::string& key, std::string_view text) {
    std::optional<double> value = parse_field_number(text);
    if (!value && is_grass_) {
      value = parse_angle(text);
      header_.is_in_degrees = true;
    }
    if (!value || (key != "nodata_value" && !(std::abs(*value) <= 1e9))) {
      throw Error(fmt::format("{} cannot be {}", key, quote(text)));
    }
    return *value;
  }

  [[nodiscard]] bool has(const std::string& key) const { return texts_.contains(key); }

  [[nodiscard]] double value(const std::string& key) const {
    if (has(key)) {
      return numbers_.at(key);
    }
    const std::string word = header_.first_cell.value_or("0");
    throw Error(fmt::format("the header lacks {}{}", key,
                            parse_field_number(word) ? ""
                                                     : fmt::format("; {} is none of the keys {}",
                                                                   quote(word), listed(keys()))));
  }

  [[nodiscard]] int side(const std::string& key) const {
    return parse_side(key, fmt::format("{}", value(key)));
  }

  /// Returns the value of `key`, and appends "key value" to the saved lines that position the map.
  double keep(const std::string& key) {
    header_.place += fmt::format("{} {}\n", key, value(key));
    return value(key);
  }

  void refuse_both(const std::string& key, const std::string& other) const {
    if (has(key) && has(other)) {
      throw Error(fmt::format("the header has both {} and {}", key, other));
    }
  }

  double corner(const std::string& axis, double cell_size) {
    const std::string centre = axis + "llcenter";
    refuse_both(centre, axis + "llcorner");
    return has(centre) ? keep(centre) - (cell_size / 2) : keep(axis + "llcorner");
  }

  /// Stores the cell size. Sides within a millionth of each other count as equal, due to rounding.
  void set_cell_size(double width, double height) {
    if (std::min(width, height) < 1e-9) {
      throw Error("the size of a cell must be positive");
    }
    header_.cell_width = width;
    header_.cell_height = std::abs(height - width) < 1e-6 * width ? width : height;
  }

  void keep_cell_size() {
    header_.place += header_.cell_width == header_.cell_height
                         ? fmt::format("cellsize {}\n", header_.cell_width)
                         : fmt::format("dx {}\ndy {}\n", header_.cell_width, header_.cell_height);
  }

  void read_esri() {
    header_.extent = {side("ncols"), side("nrows")};
    refuse_both("cellsize", "dx");
    refuse_both("cellsize", "dy");
    const double width = value(has("dx") ? "dx" : "cellsize");
    set_cell_size(width, has("dx") ? value("dy") : width);
    header_.origin = {corner("x", header_.cell_width), corner("y", header_.cell_height)};
    keep_cell_size();
    if (has("nodata_value")) {
      header_.no_data = texts_.at("nodata_value");
    }
  }

  void read_grass() {
    header_.extent = {side("cols:"), side("rows:")};
    header_.origin = {value("west:"), value("south:")};
    double width = value("east:") - header_.origin.x;
    if (header_.is_in_degrees && width <= 0) {
      width += 360;  // The raster crosses the 180th meridian.
    }
    set_cell_size(width / header_.extent.width,
                  (value("north:") - header_.origin.y) / header_.extent.height);
    header_.place = fmt::format("xllcorner {}\nyllcorner {}\n", header_.origin.x, header_.origin.y);
    keep_cell_size();
    header_.no_data = has("null:") ? texts_.at("null:") : "*";
    header_.multiplier = has("multiplier:") ? value("multiplier:") : 1;
    const std::string type = has("type:") ? lowercase(texts_.at("type:")) : "double";
    header_.is_of_integers = type.starts_with("int");
    if (!header_.is_of_integers && type != "float" && type != "double") {
      throw Error(fmt::format("type: must be int, float or double, not {}", quote(type)));
    }
  }

  bool is_grass_ = false;
  std::map<std::string, std::string> texts_;
  std::map<std::string, double> numbers_;
  AscHeader header_;
};

}  // namespace

AscHeader read_asc_header(TokenReader& tokens) { return AscKeys(tokens).header(); }

bool spells_missing_data(std::string_view word) {
  const std::string bare = lowercase(word.substr(word.starts_with('-') ? 1 : 0));
  // Windows pads its spellings of infinity and NaN to the printed precision, as in 1.#INF00.
  constexpr auto starts =
      std::to_array<std::string_view>({"1.#inf", "1.#ind", "1.#qnan", "1.#snan", "nan("});
  return word == "*" || bare == "null" || bare == "nan" ||
         std::ranges::any_of(starts,
                             [&](std::string_view start) { return bare.starts_with(start); });
}

}  // namespace gridpath
