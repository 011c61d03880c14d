#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/common/read_options.hpp"
#include "grid/area.hpp"
#include "gridpath/links.hpp"

namespace gridpath {

struct LoadedLinks {
  /// This is a cell that a row names, and the line on which that row stands.
  struct NamedCell {
    Point cell;
    std::size_t line = 0;
  };

  std::filesystem::path file;
  Links links;
  /// These cells lie farther right or down than all before them in the file. So the first cell of
  /// the file that is outside any map is among them.
  std::vector<NamedCell> farthest;
  std::vector<std::string> notes;

  /// Throws an `Error` that names the first line with a cell outside the map.
  void require_on(Extent map) const;
};

/// Reads a CSV file of links. With a `frame`, its places are in the world's units, and with
/// `scales_costs` its costs too. Errors name the file and the line.
[[nodiscard]] LoadedLinks read_links(const std::filesystem::path& path,
                                     const std::optional<Frame>& frame = {},
                                     bool scales_costs = false);

/// Returns the contents of a file that holds the links, in which two that mirror each other share a
/// row.
[[nodiscard]] std::string encode_links(const Links& links);

}  // namespace gridpath
