#pragma once

#include <string>

#include "draw/heat_map.hpp"
#include "draw/text_picture.hpp"

namespace gridpath {

[[nodiscard]] std::string field_svg(const FieldScene& scene);
[[nodiscard]] std::string field_png(const FieldScene& scene);
/// The SVG on a page.
[[nodiscard]] std::string field_page(const FieldScene& scene);
/// A digit for each band.
[[nodiscard]] std::string field_text(const FieldScene& scene, Screen screen);

}  // namespace gridpath
