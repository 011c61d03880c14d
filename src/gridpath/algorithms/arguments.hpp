#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gridpath/algorithms/algorithm.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath {

template <class Number>
[[nodiscard]] Number number_argument(const Arguments& arguments, const std::string& key, Number low,
                                     Number high) {
  const std::optional<Number> value = parse_number<Number>(arguments.at(key));
  if (value && *value >= low && *value <= high) {
    return *value;
  }
  throw Error(fmt::format("{} must be a number from {} to {}, not {}", key, low, high,
                          quote(arguments.at(key))));
}

template <Named Enum>
[[nodiscard]] Enum named_argument(const Arguments& arguments, const std::string& key) {
  if (const std::optional<Enum> value = from_name<Enum>(arguments.at(key))) {
    return *value;
  }
  throw Error(fmt::format("unknown {} {}; the known ones are {}", key, quote(arguments.at(key)),
                          fmt::join(names_of(Enum{}), ", ")));
}

}  // namespace gridpath
