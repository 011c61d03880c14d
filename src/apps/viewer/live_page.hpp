#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grid/grid.hpp"
#include "report/json.hpp"
#include "viewer/page_request.hpp"

namespace gridpath::cli {

/// Returns the live viewer's HTML, with its menus of algorithms and rules. `ends` holds the start
/// and then the goals.
[[nodiscard]] std::string live_page(const ViewedMap& map, std::span<const Point> ends);

/// Returns JSON with the shell `command` that reproduces a request, and whether that command
/// `needs_download` of the edited map. `algorithms` lists those that were not refused.
[[nodiscard]] Json command_on_screen(const ViewedMap& map, const PageRequest& request,
                                     const Words& algorithms);

/// Returns the start and then the goals that a new page shows. A missing end is placed on a distant
/// reachable cell. Throws an `Error` for an end outside the map.
[[nodiscard]] std::vector<Point> first_ends(const Grid& grid, Rules rules,
                                            std::optional<Point> start, std::vector<Point> goals);

}  // namespace gridpath::cli
