#pragma once

#include <optional>
#include <string_view>

#include "bench/records.hpp"
#include "report/record_text.hpp"

namespace gridpath {

/// The record of this `type`, or nothing for a type that results are not made from.
std::optional<Record> record_from(std::string_view type, const Fields& fields);

}  // namespace gridpath
