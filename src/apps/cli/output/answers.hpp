#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/output/map_context.hpp"
#include "files/output_file.hpp"
#include "formats/raster/raster_writer.hpp"
#include "grid/extent.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"

// This file writes the results of `field`, `corridor`, `matrix` and `sight`.

namespace gridpath::cli {

enum class GridFormat : std::uint8_t { text, json, csv, npy, asc, tif };

constexpr auto names_of(GridFormat) {
  return std::to_array<std::string_view>({"text", "json", "csv", "npy", "asc", "tif"});
}

/// Returns a writer for rasters that lie as the map does, or nothing unless the format is a
/// raster's.
[[nodiscard]] std::optional<RasterWriter> raster_writer_for(GridFormat format,
                                                            const LoadedMap& map);

/// True if a table of costs should be left out of a text result, as too large for a terminal.
[[nodiscard]] bool is_too_large_to_show(Extent map, GridFormat format,
                                        const std::filesystem::path& output);

enum class FieldPart : std::uint8_t { costs, directions, nearest, onward };

constexpr auto names_of(FieldPart) {
  return std::to_array<std::string_view>({"costs", "directions", "nearest", "onward"});
}

/// Returns the parts in a list such as "costs,nearest". The word "none" gives an empty list.
[[nodiscard]] std::vector<FieldPart> parse_field_parts(std::string_view list);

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

/// Writes the tables `parts` of a distance field. CSV and .npy take exactly one table.
void write_field(const MapContext& context, const FieldAnswer& answer,
                 std::span<const FieldPart> parts, GridFormat format, OutputFile& file);
/// Writes one table as a raster. It cannot be the directions.
void write_field(const MapContext& context, const Field& field, FieldPart part,
                 const RasterWriter& raster, const std::filesystem::path& output);

struct CorridorAnswer {
  std::span<const Point> from;
  std::span<const Point> to;
  /// These two are in the units of the output.
  double max_cost;
  std::vector<double> costs;
  Nanoseconds time;
};

/// Writes a corridor in any format but a raster's. Unless it `shows_costs`, text has only a
/// summary.
void write_corridor(const MapContext& context, const CorridorAnswer& answer, GridFormat format,
                    bool shows_costs, OutputFile& file);

/// Computes the cost from each cell of `from` to each cell of `to`, and writes the matrix.
void write_matrix(const MapContext& context, const Pathfinder& pathfinder,
                  std::span<const Point> from, std::span<const Point> to, GridFormat format,
                  OutputFile& file);

[[nodiscard]] std::string sight_json(const MapContext& context, Query ends,
                                     std::optional<Point> first_wall);

/// Returns one line of a text result: the name, padded to a column, and then the value.
[[nodiscard]] std::string labelled(std::string_view name, std::string_view value);

}  // namespace gridpath::cli
