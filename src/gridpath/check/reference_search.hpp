#pragma once

#include <cstdint>
#include <optional>

#include "gridpath/check/step_rules.hpp"

namespace gridpath {

enum class Measure : std::uint8_t { cost, steps };

/// The least cost, or the fewest steps, from start to goal; nothing if there is no path.
/// This is the judge of every other search, so it is written to be plainly right, not fast.
[[nodiscard]] std::optional<double> reference_search(const StepRules& rules, Query query,
                                                     Measure measure = Measure::cost);

}  // namespace gridpath
