#pragma once

#include "algorithms/common/algorithm.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {

template <class Number>
[[nodiscard]] Number number_argument(const Arguments& arguments, const std::string& key, Number low,
                                     Number high) {
  const std::optional<Number> value = read_number<Number>(arguments.at(key));
  if (value && *value >= low && *value <= high) {
    return *value;
  }
  throw Error(concat(key, " must be a number from ", low, " to ", high, ", not ",
                     quote(arguments.at(key))));
}

template <Named Enum>
[[nodiscard]] Enum named_argument(const Arguments& arguments, const std::string& key) {
  if (const std::optional<Enum> value = from_name<Enum>(arguments.at(key))) {
    return *value;
  }
  throw Error(concat("unknown ", key, " ", quote(arguments.at(key)), "; the known ones are ",
                     listed(names_of(Enum{}))));
}

}  // namespace gridpath
