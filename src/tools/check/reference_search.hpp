#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "check/step_rules.hpp"
#include "grid/course.hpp"

namespace gridpath {

enum class Measure : std::uint8_t { cost, steps };

/// The least cost, or the fewest steps, from start to goal; nothing if there is no path.
/// This is the judge of every other search, so it is written to be plainly right, not fast.
[[nodiscard]] std::optional<double> reference_search(const StepRules& rules, Query query,
                                                     Measure measure = Measure::cost);

[[nodiscard]] std::optional<double> reference_search(const StepRules& rules, Point start,
                                                     const Course& course,
                                                     Measure measure = Measure::cost);

/// Row by row, with `wall` where there is no path.
[[nodiscard]] std::vector<double> reference_field(const StepRules& rules, Flow flow,
                                                  std::span<const Point> sources);

[[nodiscard]] bool is_end_of(const Course& course, Point cell);

}  // namespace gridpath
