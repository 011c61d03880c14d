#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/output/coordinates.hpp"
#include "files/output_file.hpp"
#include "formats/common/read_options.hpp"
#include "formats/raster/esri_grid.hpp"
#include "grid/extent.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"

// This file writes the results of `field`, `matrix` and `sight`, also for `solve --queries`.

namespace gridpath::cli {

enum class GridFormat : std::uint8_t { text, json, csv, npy, asc };

constexpr auto names_of(GridFormat) {
  return std::to_array<std::string_view>({"text", "json", "csv", "npy", "asc"});
}

enum class FieldPart : std::uint8_t { costs, directions, nearest, onward };

constexpr auto names_of(FieldPart) {
  return std::to_array<std::string_view>({"costs", "directions", "nearest", "onward"});
}

/// Returns the parts in a list such as "costs,nearest". The word "none" gives an empty list.
[[nodiscard]] std::vector<FieldPart> parse_field_parts(std::string_view list);

/// This holds what a result reports about the map and the rules that it was computed for.
struct MapContext {
  std::string map;
  Extent extent;
  Rules rules;
  /// For a map of numbers, this says how they were read: as 0 for free and 1 for wall, or as costs.
  std::optional<Cells> cells;
  Coordinates coordinates;
  /// This header is set only when a field is written as an ESRI `.asc` raster.
  std::optional<EsriHeader> raster;

  [[nodiscard]] std::string describe_map() const {
    return cells ? map + ", where " + describe(*cells) : map;
  }
};

/// Prints a note that counts the `points` where the unit cannot stand, and says why for the first.
/// `noun` is what the note calls one such point.
void note_blocked(const MapContext& context, const Pathfinder& pathfinder,
                  std::span<const Point> points, std::string_view noun);

struct FieldAnswer {
  Flow flow;
  std::span<const Point> sources;
  double max_cost;
  const Field* field;
  Nanoseconds time = 0;
  /// This is the error that the checker found in the field, if any.
  std::optional<std::string> fault;
};

/// Writes the tables `parts` of a distance field. CSV, .npy and .asc take exactly one table.
void write_field(const MapContext& context, const FieldAnswer& answer,
                 std::span<const FieldPart> parts, GridFormat format, OutputFile& file);

/// Computes the cost from each cell of `from` to each cell of `to`, and writes the matrix.
void write_matrix(const MapContext& context, const Pathfinder& pathfinder,
                  std::span<const Point> from, std::span<const Point> to, GridFormat format,
                  OutputFile& file);

[[nodiscard]] std::string sight_json(const MapContext& context, Query ends,
                                     std::optional<Point> first_wall);

/// Returns one line of a text result: the name, padded to a column, and then the value.
[[nodiscard]] std::string labelled(std::string_view name, std::string_view value);

}  // namespace gridpath::cli
