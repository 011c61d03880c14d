#pragma once

#include "formats/common/read_options.hpp"
#include "formats/tiled/document.hpp"

namespace gridpath::tiled {

/// Returns the grid of a parsed Tiled map, whether that came from JSON or from XML.
[[nodiscard]] LoadedMap map_of(const Document& document, const ReadOptions& options);

[[nodiscard]] LoadedMap read_xml_map(InputFile& input, const ReadOptions& options);

}  // namespace gridpath::tiled
