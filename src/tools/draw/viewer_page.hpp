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

/// A map may have at most this many cells, since each panel holds several numbers for each cell.
inline constexpr std::size_t most_viewer_cells = std::size_t{4096} * 4096;

/// Throws an `Error` if the map is too large for the viewer.
void require_viewable(Extent extent);

/// Returns the bytes deflated and in base64, which is how the viewer receives arrays of numbers.
[[nodiscard]] std::string packed_bytes(std::span<const std::byte> bytes);

template <class Numbers>
[[nodiscard]] std::string packed_numbers(const Numbers& numbers) {
  return packed_bytes(std::as_bytes(std::span(numbers)));
}

/// Returns the `MapData` of viewer/data.js. Costs are rounded to floats unless `is_exact` is set.
[[nodiscard]] Json map_json(const Grid& grid, bool is_exact = false);
/// Returns the `MapData` of the map with its wall margins, or null if the rules add none.
[[nodiscard]] Json margins_json(const Grid& grid, Rules rules);
/// Returns the `CommandData` of viewer/data.js.
[[nodiscard]] Json command_json(const PageCommand& command);

/// Returns the viewer as one self-contained HTML file. `content` has the fields of `Content` in
/// viewer/data.js. Only a `live` page may make requests.
[[nodiscard]] std::string viewer_page(std::string_view title, const Grid& grid, Json content);

/// Returns the `SearchData` of viewer/data.js, without its events.
[[nodiscard]] Json search_json(const DrawnSearch& search);

/// True if a browser can hold the events of a search with these counters.
[[nodiscard]] bool fits_viewer(Counters counters);

/// Traces the search and returns its packed events. Throws an `Error` if there are too many.
[[nodiscard]] Json events_json(const DrawnSearch& search, Extent extent);

/// Returns the viewer's HTML, with each search of the scene ready to be played.
[[nodiscard]] std::string search_page(const Scene& scene);

}  // namespace gridpath
