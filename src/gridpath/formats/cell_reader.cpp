#include "gridpath/formats/cell_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridpath/formats/tile_layer.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {

std::optional<double> parse_field_number(std::string_view field) {
  if (const std::optional<double> number = parse_number<double>(field)) {
    return number;
  }
  std::string word = lowercase(field);
  if (word == "true" || word == "false") {
    return word == "true" ? 1 : 0;
  }
  std::ranges::replace(word, ',', '.');
  return parse_number<double>(word);
}

CellReader::CellReader(Cells cells, const Legend& legend, ThousandsMark thousands_mark)
    : cells_(cells),
      legend_(&legend),
      tile_ids_(cells == Cells::walls && legend.find("-1") && legend.fallback()),
      thousands_mark_(thousands_mark) {
  for (std::size_t code = 0; code < single_letters_.size(); ++code) {
    single_letters_[code] = interpret(std::string(1, static_cast<char>(code)));
  }
  recent_.fill({.cost = interpret("")});
}

std::optional<double> CellReader::recall(std::string_view field) const {
  Recent& recent = recent_[std::hash<std::string_view>{}(field) % recent_.size()];
  if (recent.field != field) {
    recent.field = field;
    recent.cost = interpret(field);
  }
  return recent.cost;
}

/// Tiled's CSV has -1 for no tile, and writes an id with its flags as a signed number.
std::optional<double> CellReader::find_flipped_tile(std::string_view field) const {
  const std::optional<std::int32_t> id =
      legend_->find("-1") ? parse_number<std::int32_t>(field) : std::nullopt;
  return id ? legend_->find(std::to_string(*id & tile_id_mask)) : std::nullopt;
}

std::optional<double> CellReader::interpret(std::string_view field) const {
  if (const std::optional<double> listed = legend_->find(field)) {
    return listed;
  }
  if (const std::optional<double> listed = find_flipped_tile(field)) {
    return listed;
  }
  const std::optional<double> number = tile_ids_ ? std::nullopt : parse_field_number(field);
  if (!number || std::isnan(*number)) {
    return legend_->fallback();
  }
  return is_ambiguous(field) ? std::nullopt : cost_of(*number);
}

/// 9,000 is nine in some countries and nine thousand in others, and so is 9.000.
bool CellReader::is_ambiguous(std::string_view field) const {
  const std::size_t mark = field.find(thousands_mark_ == ThousandsMark::point ? '.' : ',');
  return thousands_mark_ != ThousandsMark::none && mark >= 1 && mark <= 3 &&
         field.size() == mark + 4 && field[0] != '0';
}

std::optional<double> CellReader::cost_of(double number) const {
  if (cells_ == Cells::costs) {
    const double cost = number <= 0 ? wall : number;
    return is_valid_cost(cost) ? std::optional(cost) : std::nullopt;
  }
  if (number == 0 || number == 1) {
    return number == 0 ? 1 : wall;
  }
  return legend_->fallback();
}

std::string CellReader::complaint(std::string_view field) const {
  if (field.empty()) {
    return "the cell is empty; fill it in, or give empty cells a cost with --legend '=1'";
  }
  const std::optional<double> number = parse_field_number(field);
  if (!number || std::isnan(*number)) {
    return fmt::format("{} is not a number; correct it, or give it a cost with --legend",
                       quote(field));
  }
  if (is_ambiguous(field)) {
    const bool is_point = thousands_mark_ == ThousandsMark::point;
    return fmt::format("the {} in {} may mark decimals or thousands; write a {} or nothing",
                       is_point ? "point" : "comma", quote(field), is_point ? "comma" : "point");
  }
  if (cells_ == Cells::costs) {
    return fmt::format("the cost {} is not between {} and {}", quote(field), min_cell_cost,
                       max_cell_cost);
  }
  return fmt::format(
      "{} is neither 0 (free) nor 1 (wall); use --cells costs if the numbers are costs, or "
      "--legend{}",
      quote(field), *number < 0 ? " '-1=1,*=wall' if they are Tiled's tile ids" : "");
}

}  // namespace gridpath
