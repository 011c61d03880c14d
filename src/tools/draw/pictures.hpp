#pragma once

#include <algorithm>
#include <string>

#include "draw/scene.hpp"
#include "files/output_file.hpp"
#include "grid/extent.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// This describes where a text picture is shown. The defaults suit a pipe.
struct Screen {
  /// This is the width and height of the terminal, in characters.
  Extent window{256, 256};
  bool has_colour = false;

  /// Returns the largest map that fits without shrinking, with room for a caption and a prompt.
  [[nodiscard]] Extent capacity() const {
    return {window.width, std::max(window.height - 3, 1) * (has_colour ? 2 : 1)};
  }
};

/// Returns the scene as coloured half blocks, two pixels to a character, or else as plain ASCII.
[[nodiscard]] std::string text_picture(const Scene& scene, Screen screen);

[[nodiscard]] std::string svg_picture(const Scene& scene);
[[nodiscard]] std::string png_picture(const Scene& scene);
[[nodiscard]] std::string field_svg(const FieldScene& scene);
[[nodiscard]] std::string field_png(const FieldScene& scene);

/// Returns an HTML page that shows the field's path costs as an SVG heat map.
[[nodiscard]] std::string field_page(const FieldScene& scene);
/// Returns a heat map as text, in which a digit for each cell says which range its cost is in.
[[nodiscard]] std::string field_text(const FieldScene& scene, Screen screen);

/// Writes a search as a trace for the Posthoc viewer, event by event.
void write_posthoc_trace(const DrawnSearch& search, Query query, OutputFile& file);

}  // namespace gridpath
