#pragma once

#include "bench/examiner.hpp"
#include "formats/given_paths.hpp"

namespace gridpath {

struct GivenTrial {
  Trial trial;
  Fault fault;
};

/// What an `Examiner` would show of an answer that came from a file. A fault also names the slip
/// that would explain it, such as x and y swapped. The time is left to the caller.
[[nodiscard]] GivenTrial examine_given(const StepRules& rules, Query query, const GivenPath& given,
                                       PathForm form);

}  // namespace gridpath
