#pragma once

#include <string>

#include "draw/scene.hpp"
#include "report/json.hpp"

namespace gridpath {

/// `SearchData` of viewer/data.js, without its events.
[[nodiscard]] Json search_json(const DrawnSearch& search);

/// Whether a browser can hold the events of a search that did this much.
[[nodiscard]] bool fits_viewer(Counters counters);

/// Runs the search's trace. Throws an `Error` if it has too many events.
[[nodiscard]] Json events_json(const DrawnSearch& search, Extent extent);

/// The viewer, with each search of the scene ready to be played.
[[nodiscard]] std::string search_page(const Scene& scene);

}  // namespace gridpath
