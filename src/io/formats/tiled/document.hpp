#pragma once

#include <filesystem>
#include <string>

#include "formats/json_entry.hpp"

namespace gridpath::tiled {

/// What is read of Tiled's JSON.
[[nodiscard]] TreeBuilder::Sieve sieve();

/// Reads Tiled's XML into the tree that its JSON would give, so that both are understood alike.
[[nodiscard]] JsonTree read_xml(InputFile& input);

/// A map, a tile set or a template.
struct Document {
  std::string file;
  JsonTree tree;

  [[nodiscard]] JsonEntry root() const { return {tree, "", file}; }
};

/// The extension tells XML from JSON.
[[nodiscard]] Document read_document(const std::filesystem::path& path);

}  // namespace gridpath::tiled
