#pragma once

#include <optional>
#include <string_view>

#include "gridpath/bench/records.hpp"
#include "gridpath/report/record_text.hpp"

namespace gridpath {

/// The record of this `type`, or nothing for a type that results are not made from.
std::optional<Record> record_from(std::string_view type, const Fields& fields);

}  // namespace gridpath
