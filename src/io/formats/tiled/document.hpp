#pragma once

#include <filesystem>
#include <string>

#include "formats/json/json_entry.hpp"
#include "gridpath/basics.hpp"

namespace gridpath::tiled {

/// Returns the filter that keeps only those members of Tiled's JSON which the readers use.
[[nodiscard]] TreeBuilder::Filter tree_filter();

/// Reads Tiled's XML into the tree that its JSON would give, so that both are understood alike.
[[nodiscard]] JsonTree read_xml(InputFile& input);

/// Holds a parsed Tiled file: a map, a tile set, a template or a project.
struct Document {
  std::string file;
  JsonTree tree;

  [[nodiscard]] JsonEntry root() const { return {tree, "", file}; }
};

/// Reads a Tiled file, as JSON if its extension has a `j`, and otherwise as XML.
[[nodiscard]] Document read_document(const std::filesystem::path& path);

/// Describes a layer of any kind, with the offset and parallax that it inherits from its groups.
struct Layer {
  enum class Kind : std::uint8_t { tiles, objects, image, group };

  JsonEntry entry;
  Kind kind = Kind::group;
  std::string name;
  /// The path is the layer's name after those of its groups, as in `outer/inner/name`.
  std::string path;
  /// This is how far the layer and its groups together shift its drawing, in screen pixels.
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
