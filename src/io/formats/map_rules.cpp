#include "formats/map_rules.hpp"

#include "files/file_error.hpp"
#include "formats/heights_file.hpp"
#include "formats/links_file.hpp"
#include "grid/link_table.hpp"

namespace gridpath {

void fit_to_rules(LoadedMap& map, const std::filesystem::path& path, const ReadOptions& options) {
  fit_to_heights(map, path, options.heights.get());
  if (options.links) {
    options.links->require_on(map.grid.extent());
  }
  if (!options.rules_of_maps) {
    return;
  }
  std::optional<MapRules>& first = *options.rules_of_maps;
  if (!first) {
    first = map.rules;
  } else if (*first != map.rules) {
    throw FileError({path.string()},
                    "this map has another topology, other fences or other lengths than an earlier "
                    "one, and a run "
                    "has one set of rules; run each map's scenario by itself");
  }
}

Links with_fences(const Links* from_file, std::span<const Link> fences) {
  const Links all(fences);
  if (from_file != nullptr) {
    LinkTable::owned_by(all).change(from_file->all(), false);
  }
  return all;
}

}  // namespace gridpath
