#pragma once

#include <algorithm>
#include <string>

#include "draw/scene.hpp"
#include "grid/extent.hpp"

namespace gridpath {

/// Where a picture made of characters goes. The defaults suit a pipe.
struct Screen {
  /// In characters.
  Extent window{256, 256};
  bool has_colour = false;

  /// The most cells that fit without shrinking, with room for a caption and a prompt.
  [[nodiscard]] Extent capacity() const {
    return {window.width, std::max(window.height - 3, 1) * (has_colour ? 2 : 1)};
  }
};

/// Coloured half blocks, two pixels to a character, or else plain ASCII.
[[nodiscard]] std::string text_picture(const Scene& scene, Screen screen);

}  // namespace gridpath
