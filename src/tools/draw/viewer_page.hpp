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

/// The HTML viewer takes maps up to this size, since it holds several numbers a cell for a search.
inline constexpr std::size_t most_viewer_cells = std::size_t{4096} * 4096;

void require_viewable(Extent extent);

/// Returns the bytes deflated and in base64, which is how the viewer receives arrays of numbers.
[[nodiscard]] std::string packed_bytes(std::span<const std::byte> bytes);

template <class Numbers>
[[nodiscard]] std::string packed_numbers(const Numbers& numbers) {
  return packed_bytes(std::as_bytes(std::span(numbers)));
}

/// Returns the map as JSON for the HTML viewer. Costs are rounded to floats unless `is_exact`.
[[nodiscard]] Json map_json(const Grid& grid, bool is_exact = false);
/// Returns the viewer's JSON for the map after applying radius and clearance, or null if unset.
[[nodiscard]] Json margins_json(const Grid& grid, Rules rules);
/// Returns the command as JSON for the HTML viewer, in the form `CommandData` of viewer/data.js.
[[nodiscard]] Json command_json(const PageCommand& command);

/// Returns the viewer as one self-contained HTML file. `content` has the fields of `Content` in
/// viewer/data.js. The page may make network requests only if `content` has the key "live".
[[nodiscard]] std::string viewer_page(std::string_view title, const Grid& grid, Rules rules,
                                      Json content);

/// Returns a search's result and path as JSON for the viewer: `SearchData` of viewer/data.js.
[[nodiscard]] Json search_json(const DrawnSearch& search);

/// True if a search expanded and generated few enough nodes for the HTML viewer to animate it.
[[nodiscard]] bool fits_viewer(Counters counters);

/// Reruns the search and returns the nodes that it generates and expands, compressed for the
/// viewer. Throws an `Error` if there are too many.
[[nodiscard]] Json events_json(const DrawnSearch& search, Extent extent);

/// Returns the viewer's HTML, with each search of the scene ready to be played.
[[nodiscard]] std::string search_page(const Scene& scene);

}  // namespace gridpath
