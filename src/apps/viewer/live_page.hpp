#pragma once

#include <span>
#include <string>

#include "report/json.hpp"
#include "viewer/page_request.hpp"

namespace gridpath::cli {

/// The viewer, with the algorithms and rules that it may ask the server for. `ends` has the start,
/// and then the goals.
[[nodiscard]] std::string live_page(const ViewedMap& map, std::span<const Point> ends);

/// The `command` that gives what a request shows, and whether it `needs_download`. `algorithms`
/// are those that could run.
[[nodiscard]] Json command_on_screen(const ViewedMap& map, const PageRequest& request,
                                     const Words& algorithms);

}  // namespace gridpath::cli
