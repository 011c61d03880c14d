#include "formats/common/cell_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "files/file_error.hpp"
#include "files/text.hpp"

namespace gridpath {
namespace {

/// Returns the tile id without flags if `number`, as a signed or unsigned 32-bit integer, has
/// Tiled's flip flags set. Numbers such as -9999 give nothing, as their id would be too large.
std::optional<double> unflipped_tile(double number) {
  constexpr std::uint32_t most_tiles = 1U << 20;
  if (number < std::numeric_limits<std::int32_t>::min() ||
      number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number)) {
    return std::nullopt;
  }
  const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
  const std::uint32_t id = bits & tile_id_mask;
  return id != bits && id < most_tiles ? std::optional<double>(id) : std::nullopt;
}

/// True if a legend entry looks like a failed range of numbers, such as `9-1`, `1..9` or `>5`.
bool is_miswritten_range(const Legend::Entry& entry) {
  return !entry.numbers && entry.value.find_first_of("0123456789") != std::string::npos &&
         lowercase(entry.value).find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

}  // namespace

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

bool is_word_for_missing(std::string_view field) {
  constexpr auto words = std::to_array<std::string_view>({"#n/a", "n/a", "na", "null", "none"});
  return std::ranges::count(words, lowercase(field)) > 0;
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

std::optional<double> CellReader::read_cached(std::string_view field) const {
  Recent& recent = recent_[std::hash<std::string_view>{}(field) % recent_.size()];
  if (recent.field != field) {
    recent.field = field;
    recent.cost = interpret(field);
  }
  return recent.cost;
}

std::optional<double> CellReader::interpret(std::string_view field) const {
  const std::optional<double> number = parse_field_number(field);
  if (cells_ == Cells::heights) {
    if (!number && (field.empty() || is_word_for_missing(field))) {
      return std::nan("");
    }
    return is_ambiguous(field) ? std::nullopt : number;
  }
  if (const std::optional<double> listed = legend_->find(field)) {
    if (!number) {
      listed_words_.insert(lowercase(field));
    }
    return listed;
  }
  if (!number || std::isnan(*number)) {
    if (field.size() > 1 && legend_->fallback()) {
      record_stray_word(field);
    }
    return legend_->fallback();
  }
  if (!tile_ids_ && is_ambiguous(field)) {
    return std::nullopt;
  }
  return read_number(*number);
}

/// Records a non-numeric field that only the legend's wildcard `*` matches. With a legend of
/// numbers it is an error if it would be a free cell, or has digits and so may be a damaged number.
void CellReader::record_stray_word(std::string_view word) const {
  if (stray_word_.empty()) {
    stray_word_ = word;
  }
  if (ambiguity_.empty() && legend_->is_of_numbers() &&
      (legend_->fallback() != wall || word.find_first_of("0123456789") != std::string_view::npos)) {
    ambiguity_ = fmt::format("{} is not a number; correct it, or list it in --legend", quote(word));
  }
}

std::optional<double> CellReader::read_number(double number) const {
  if (cells_ == Cells::heights) {
    return number;
  }
  if (std::isnan(number)) {
    return read("nan");
  }
  const std::optional<double> tile =
      legend_->empty() || legend_->lists(number) ? std::nullopt : unflipped_tile(number);
  return tile ? cost_of_flipped(number, *tile) : cost_of(number);
}

/// Returns the cost of a `number` that may be the Tiled id `tile` with flip flags. The two lowest
/// 32-bit integers may instead mark a raster's missing data, so they are ambiguous unless the
/// legend lists -1, which is Tiled's empty cell.
std::optional<double> CellReader::cost_of_flipped(double number, double tile) const {
  if (number > std::numeric_limits<std::int32_t>::min() + 1 || legend_->find("-1")) {
    return cost_of(tile);
  }
  if (ambiguity_.empty() && cost_of(number) != cost_of(tile)) {
    ambiguity_ = fmt::format(
        "{0} may mark missing data or be Tiled's tile {1} flipped; list it in --legend, as in "
        "'{0}=wall'",
        number, tile);
  }
  return cost_of(number) ? cost_of(number) : cost_of(tile);
}

/// True for a field such as 9,000 or 9.000: nine in some countries and nine thousand in others.
bool CellReader::is_ambiguous(std::string_view field) const {
  const std::size_t mark = field.find(thousands_mark_ == ThousandsMark::point ? '.' : ',');
  return thousands_mark_ != ThousandsMark::none && mark >= 1 && mark <= 3 &&
         field.size() == mark + 4 && field[0] != '0';
}

std::optional<double> CellReader::cost_of(double number) const {
  if (const std::optional<double> listed = legend_->find_number(number)) {
    return listed;
  }
  if (tile_ids_) {
    return legend_->fallback();
  }
  if (cells_ == Cells::costs) {
    const double cost = number <= 0 ? wall : number;
    return is_valid_cost(cost) ? std::optional(cost) : std::nullopt;
  }
  if (number == 0 || number == 1) {
    return number == 0 ? 1 : wall;
  }
  return legend_->fallback();
}

std::vector<std::string> CellReader::review() const {
  legend_->require_each(
      [&](const Legend::Entry& entry) {
        return !is_miswritten_range(entry) || listed_words_.contains(entry.value);
      },
      "none is spelled so, and a range is LOW-HIGH, as in '1-100=1'");
  if (!ambiguity_.empty()) {
    throw Error(ambiguity_);
  }
  std::vector<std::string> notes;
  if (!stray_word_.empty() && legend_->is_of_numbers()) {
    notes.push_back(
        fmt::format("{} is not a number, so the legend's * covered it", quote(stray_word_)));
  }
  return notes;
}

std::string CellReader::error_for(std::string_view field) const {
  if (field.empty()) {
    return "the cell is empty; fill it in, or give empty cells a cost with --legend '=1'";
  }
  const std::optional<double> number = parse_field_number(field);
  if (!number || std::isnan(*number)) {
    return fmt::format("{} is not a number; correct it{}", quote(field),
                       cells_ == Cells::heights ? "" : ", or give it a cost with --legend");
  }
  if (is_ambiguous(field)) {
    const bool is_point = thousands_mark_ == ThousandsMark::point;
    return fmt::format("the {} in {} may mark decimals or thousands; write a {} or nothing",
                       is_point ? "point" : "comma", quote(field), is_point ? "comma" : "point");
  }
  if (cells_ == Cells::costs) {
    return fmt::format(
        "the cost {} is not between {:g} and {:g}; scale the costs into that range, or give such "
        "cells a cost or 'wall' with --legend",
        quote(field), min_cell_cost, max_cell_cost);
  }
  return fmt::format(
      "{} is neither 0 (free) nor 1 (wall); use --cells costs if the numbers are costs, or "
      "--legend, such as '-1=1,*=wall' for Tiled's tile ids",
      quote(field));
}

void append_number_rows(std::string& text, const Grid& grid, char between_cells,
                        std::string_view between_rows) {
  for_each_point(grid.extent(), [&](Point point) {
    if (point.x > 0) {
      text += between_cells;
    } else if (point.y > 0) {
      text += between_rows;
    }
    if (grid.has_costs()) {
      fmt::format_to(std::back_inserter(text), "{}", grid.is_free(point) ? grid.cost(point) : 0);
    } else {
      text += grid.is_free(point) ? '0' : '1';
    }
  });
}

}  // namespace gridpath
