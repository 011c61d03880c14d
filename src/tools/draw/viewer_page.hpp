#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "draw/scene.hpp"
#include "grid/extent.hpp"
#include "grid/grid.hpp"
#include "report/json.hpp"

namespace gridpath {

/// The viewer holds several numbers for each cell of each panel.
inline constexpr std::size_t most_viewer_cells = std::size_t{4096} * 4096;

/// Throws an `Error` if the map is too large for the viewer.
void require_viewable(Extent extent);

/// Numbers as the viewer takes them: their bytes, deflated, in base64.
[[nodiscard]] std::string packed_bytes(std::span<const std::byte> bytes);

template <class Numbers>
[[nodiscard]] std::string packed_numbers(const Numbers& numbers) {
  return packed_bytes(std::as_bytes(std::span(numbers)));
}

/// `MapData` of viewer/data.js. Costs are rounded to floats, unless the page must save them again.
[[nodiscard]] Json map_json(const Grid& grid, bool is_exact = false);
/// `MapData` for the map with the margins of its walls, or null if the rules add none.
[[nodiscard]] Json ground_json(const Grid& grid, Rules rules);
/// `CommandData` of viewer/data.js.
[[nodiscard]] Json command_json(const PageCommand& command);

/// The viewer as one file that needs no other. `content` has the fields of `Content` in
/// viewer/data.js. Only a `live` page may make requests.
[[nodiscard]] std::string viewer_page(std::string_view title, const Grid& grid, Json content);

}  // namespace gridpath
