#pragma once

#include <optional>

#include "cli/output/map_context.hpp"
#include "files/output_file.hpp"
#include "grid/lattice.hpp"
#include "gridpath/pathfinder.hpp"
#include "report/path_exports.hpp"

namespace gridpath::cli {

/// Makes GeoJSON features of paths. They are in longitude and latitude if the map's projection is
/// known, and otherwise in the coordinates of all other output.
class PathFeatures {
 public:
  /// Throws an `Error` if the projection cannot be converted. The context must outlive this object.
  explicit PathFeatures(const MapContext& context);

  /// If `is_in_plane`, the path's points count half cells.
  [[nodiscard]] Json feature(PathView path, bool is_in_plane, Json properties) const;

 private:
  /// Returns the feature in longitude and latitude, for a map that lies at `frame`.
  [[nodiscard]] Json on_globe(const Frame& frame, PathView path, bool is_in_plane,
                              Json properties) const;

  const MapContext* context_;
  Lattice lattice_;
  std::optional<PlaceConverter> to_degrees_;
};

/// Writes a feature with a cheapest path for each pair of a cell of `from` and one of `to`. If the
/// two lists are the same object, it leaves out the paths from a point to itself.
void write_matrix_paths(const MapContext& context, const Pathfinder& pathfinder,
                        std::span<const Point> from, std::span<const Point> to, OutputFile& file);

}  // namespace gridpath::cli
