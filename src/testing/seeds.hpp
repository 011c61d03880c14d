#pragma once

#include <cstdint>

namespace gridpath {

/// Returns the seed for a random test: `usual`, or another if the variable GRIDPATH_SEED holds a
/// number other than 0. A test that fails prints that number.
[[nodiscard]] std::uint64_t test_seed(std::uint64_t usual);

/// Returns how many cases a contract suite tries: all the `usual` ones, or a quarter of them if the
/// variable GRIDPATH_QUICK is set.
[[nodiscard]] int cases_to_try(int usual);

}  // namespace gridpath
