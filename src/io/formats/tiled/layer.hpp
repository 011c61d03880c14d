#pragma once

#include <string>

#include "formats/json_entry.hpp"
#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// Describes a layer of any kind, with the offset and parallax that it inherits from its groups.
struct Layer {
  enum class Kind : std::uint8_t { tiles, objects, image, group };

  JsonEntry entry;
  Kind kind = Kind::group;
  std::string name;
  /// The path is the layer's name after those of its groups, as in `outer/inner/name`.
  std::string path;
  /// The offset is in pixels on screen.
  PlanePoint offset;
  /// True if the layer scrolls at another speed than the map does.
  bool has_parallax = false;
  /// This is the group that holds the layer, or null at the top level.
  const Layer* group = nullptr;

  [[nodiscard]] bool has_tiles() const { return kind == Kind::tiles; }
};

inline constexpr std::string_view parallax_fault =
    "its parallax factor gives it no fixed place on the map; leave it out with --layer, or read it "
    "where it is stored with --footprint cell";

}  // namespace gridpath::tiled
