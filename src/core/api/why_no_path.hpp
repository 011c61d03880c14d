#pragma once

#include <string>

#include "grid/course.hpp"
#include "grid/grid.hpp"
#include "grid/rules.hpp"
#include "gridpath/preparation.hpp"

namespace gridpath {

[[nodiscard]] bool has_way(const Grid& grid, Rules rules, Point start, const Course& course);

/// Why a search fell short of its goal: the ends' regions, and the rules under which there is a
/// path.
std::string why_no_path(const Grid& grid, Rules rules, Point start, const Course& course,
                        Spelling spell);

}  // namespace gridpath
