#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/output/coordinates.hpp"
#include "files/output_file.hpp"
#include "formats/esri_grid.hpp"
#include "formats/read_options.hpp"
#include "grid/extent.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"

// What `field`, `matrix` and `sight` write, as commands and in the pipe of `solve`.

namespace gridpath::cli {

enum class GridFormat : std::uint8_t { text, json, csv, npy, asc };

constexpr auto names_of(GridFormat) {
  return std::to_array<std::string_view>({"text", "json", "csv", "npy", "asc"});
}

enum class FieldPart : std::uint8_t { costs, directions, nearest, onward };

constexpr auto names_of(FieldPart) {
  return std::to_array<std::string_view>({"costs", "directions", "nearest", "onward"});
}

/// Reads such as "costs,nearest", or "none".
[[nodiscard]] std::vector<FieldPart> parse_field_parts(std::string_view list);

/// What a question is asked of.
struct Setting {
  std::string map;
  Extent extent;
  Rules rules;
  /// How the map's numbers were read, if it has any.
  std::optional<Cells> cells;
  Coordinates coordinates;
  /// For a field as `.asc`.
  std::optional<EsriHeader> raster;

  [[nodiscard]] std::string describe_map() const {
    return cells ? map + ", where " + describe(*cells) : map;
  }
};

/// Tells of those on which the unit cannot stand, and why for the first.
void note_blocked(const Setting& setting, const Pathfinder& pathfinder,
                  std::span<const Point> points, std::string_view noun);

struct FieldAnswer {
  Flow flow;
  std::span<const Point> sources;
  double max_cost;
  const Field* field;
  Nanoseconds time = 0;
  /// What the checker found.
  std::optional<std::string> fault;
};

/// CSV, .npy and .asc take exactly one part.
void write_field(const Setting& setting, const FieldAnswer& answer,
                 std::span<const FieldPart> parts, GridFormat format, OutputFile& file);

/// It asks, too.
void write_matrix(const Setting& setting, const Pathfinder& pathfinder, std::span<const Point> from,
                  std::span<const Point> to, GridFormat format, OutputFile& file);

[[nodiscard]] std::string sight_json(const Setting& setting, Query ends,
                                     std::optional<Point> first_wall);

/// A line of a result as text.
[[nodiscard]] std::string labelled(std::string_view name, std::string_view value);

}  // namespace gridpath::cli
