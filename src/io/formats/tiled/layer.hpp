#pragma once

#include <string>

#include "formats/json_entry.hpp"
#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// A layer of any kind, with what it takes over from the groups that it is in.
struct Layer {
  enum class Kind : std::uint8_t { tiles, objects, image, group };

  JsonEntry entry;
  Kind kind = Kind::group;
  std::string name;
  /// With those of its groups, as `outer/inner/name`.
  std::string path;
  /// In pixels on screen.
  PlanePoint offset;
  /// Whether it scrolls at another speed than the map does.
  bool has_parallax = false;
  /// Null at the top level.
  const Layer* group = nullptr;

  [[nodiscard]] bool has_tiles() const { return kind == Kind::tiles; }
};

inline constexpr std::string_view parallax_fault =
    "its parallax factor gives it no fixed place on the map; leave it out with --layer, or read it "
    "where it is stored with --footprint cell";

}  // namespace gridpath::tiled
