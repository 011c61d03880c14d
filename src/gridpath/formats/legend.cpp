#include "gridpath/formats/legend.hpp"

#include <fmt/format.h>

#include "gridpath/grid/grid.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

/// One spelling for all the ways of writing the same word or number.
std::string meaning_of(std::string_view value) {
  const std::optional<double> number = parse_number<double>(value);
  return number ? fmt::format("{}", *number) : lowercase(value);
}

double parse_cost(std::string_view entry, std::string_view text) {
  const std::optional<double> cost = lowercase(text) == "wall" ? wall : parse_number<double>(text);
  if (!cost || !is_valid_cost(*cost)) {
    throw Error(fmt::format("the entry {} needs 'wall' or a cost from {} to {}", quote(entry),
                            min_cell_cost, max_cell_cost));
  }
  return *cost;
}

}  // namespace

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

}  // namespace gridpath
