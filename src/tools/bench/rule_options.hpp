#pragma once

#include <string>
#include <vector>

#include "gridpath/basics.hpp"

namespace gridpath {

/// Such as "--moves=4", for each rule that is not the default.
[[nodiscard]] std::vector<std::string> rule_options(Rules rules);

}  // namespace gridpath
