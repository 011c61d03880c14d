#pragma once

#include <string>

#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/rules.hpp"

namespace gridpath {

/// For open ends with no path between them: their regions, and the rules under which there is one.
std::string why_no_path(const Grid& grid, Rules rules, Query query);

}  // namespace gridpath
