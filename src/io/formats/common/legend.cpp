#include "formats/common/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "files/text.hpp"
#include "grid/grid.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

/// Returns one standard spelling for all the ways of writing the same word or number.
std::string meaning_of(std::string_view value) {
  const std::optional<double> number = parse_number<double>(value);
  return number ? fmt::format("{}", *number) : lowercase(value);
}

double parse_cost(std::string_view entry, std::string_view text) {
  const std::optional<double> cost = lowercase(text) == "wall" ? wall : parse_number<double>(text);
  if (!cost || !is_valid_cost(*cost)) {
    throw Error(fmt::format("the entry {} needs 'wall' or a cost from {:g} to {:g}", quote(entry),
                            min_cell_cost, max_cell_cost));
  }
  return *cost;
}

/// Parses a number or a range. A dash may be a sign, as in `-5--1`, so each is tried as separator.
std::optional<Legend::Range> parse_numbers(std::string_view value) {
  if (const std::optional<double> number = parse_number<double>(value)) {
    return Legend::Range{*number, *number};
  }
  for (std::size_t dash = value.find('-'); dash != std::string_view::npos;
       dash = value.find('-', dash + 1)) {
    const std::optional<double> low = parse_number<double>(trim(value.substr(0, dash)));
    const std::optional<double> high = parse_number<double>(trim(value.substr(dash + 1)));
    if (low && high && *low <= *high) {
      return Legend::Range{*low, *high};
    }
  }
  return std::nullopt;
}

std::optional<Legend::Range> parse_letters(std::string_view value) {
  const auto runs_within = [&](char first, char last) {
    return first <= value[0] && value[0] <= value[2] && value[2] <= last;
  };
  if (value.size() == 3 && value[1] == '-' && (runs_within('A', 'Z') || runs_within('a', 'z'))) {
    return Legend::Range{static_cast<double>(value[0]), static_cast<double>(value[2])};
  }
  return std::nullopt;
}

/// True if `number` is in `range`, allowing for 32-bit rasters that have 0.30000001 for 0.3.
bool holds(Legend::Range range, double number) {
  const auto is_near = [&](double end) {
    return std::abs(number - end) <= 1e-7 * std::abs(end) && end != std::floor(end);
  };
  return (range.low <= number && number <= range.high) || is_near(range.low) || is_near(range.high);
}

}  // namespace

bool Legend::Entry::has_whole_number_in(Range range) const {
  return numbers &&
         std::ceil(std::max(numbers->low, range.low)) <= std::min(numbers->high, range.high);
}

Legend::Legend(std::string_view text) {
  for (const std::string_view entry : split(text, ',')) {
    add(entry);
  }
}

void Legend::add(std::string_view entry) {
  const std::size_t equals = entry.rfind('=');
  if (equals == std::string_view::npos) {
    throw Error(fmt::format("the entry {} is not VALUE=COST, as in 'S=3,W=wall'", quote(entry)));
  }
  const std::string_view value = trim(entry.substr(0, equals));
  const double cost = parse_cost(entry, trim(entry.substr(equals + 1)));
  if (!exact_.emplace(value, cost).second) {
    throw Error(fmt::format("{} is listed twice", quote(value)));
  }
  by_meaning_.emplace(meaning_of(value), cost);
  entries_.push_back({std::string(value), cost, parse_numbers(value), parse_letters(value)});
  if (value == "*") {
    fallback_ = cost;
  }
}

std::optional<double> Legend::find(std::string_view value) const {
  if (exact_.empty()) {
    return std::nullopt;
  }
  if (const auto entry = exact_.find(value); entry != exact_.end()) {
    return entry->second;
  }
  const auto entry = by_meaning_.find(meaning_of(value));
  return entry == by_meaning_.end() ? std::nullopt : std::optional(entry->second);
}

std::optional<double> Legend::find_number(double number) const {
  return find_narrowest(&Entry::numbers, number);
}

bool Legend::lists(double number) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.numbers && entry.numbers->low == number && entry.numbers->high == number;
  });
}

std::optional<double> Legend::find_letter(char letter) const {
  if (const std::optional<double> listed = find({&letter, 1})) {
    return listed;
  }
  if (letter >= '0' && letter <= '9') {
    return find_number(letter - '0');
  }
  constexpr int case_bit = 'a' - 'A';
  const std::optional<double> in_same_case = find_narrowest(&Entry::letters, letter);
  return in_same_case ? in_same_case : find_narrowest(&Entry::letters, letter ^ case_bit);
}

std::optional<double> Legend::find_narrowest(std::optional<Range> Entry::* kind,
                                             double point) const {
  std::optional<double> cost;
  double least_width = 0;
  for (const Entry& entry : entries_) {
    const std::optional<Range>& range = entry.*kind;
    if (range && holds(*range, point) && (!cost || range->high - range->low < least_width)) {
      cost = entry.cost;
      least_width = range->high - range->low;
    }
  }
  return cost;
}

bool Legend::is_of_numbers() const {
  const auto has_numbers = [](const Entry& entry) { return entry.numbers.has_value(); };
  return std::ranges::any_of(entries_, has_numbers) &&
         std::ranges::all_of(entries_, [&](const Entry& entry) {
           return has_numbers(entry) || entry.value == "*" || entry.value.empty();
         });
}

void Legend::require_each(const std::function<bool(const Entry&)>& can_match,
                          std::string_view reason) const {
  for (const Entry& entry : entries_) {
    if (entry.value != "*" && !can_match(entry)) {
      throw Error(fmt::format("the legend's {} can match no cell: {}", quote(entry.value), reason));
    }
  }
}

}  // namespace gridpath
