#pragma once

#include <filesystem>
#include <string>

#include "formats/json_entry.hpp"

namespace gridpath::tiled {

/// Returns the filter that keeps only those members of Tiled's JSON which the readers use.
[[nodiscard]] TreeBuilder::Sieve sieve();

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

}  // namespace gridpath::tiled
