#include "cli/output/answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/common/console.hpp"
#include "files/text.hpp"
#include "grid/lattice.hpp"
#include "report/json.hpp"
#include "report/table.hpp"
#include "report/value_grid.hpp"

namespace gridpath::cli {
namespace {

Json json_head(const MapContext& context) {
  Json json{{"schema", schema_version},
            {"map", context.map},
            {"rules", gridpath::to_json(context.coordinates.rules(context.rules))},
            {"cells", context.cells ? Json(name_of(*context.cells)) : Json()}};
  if (context.coordinates.frame) {
    json["coordinates"] = "world";
  }
  return json;
}

/// Returns the costs in output units. If they need converting, `room` holds the converted copy.
std::span<const double> costs_in(const Coordinates& coordinates, std::span<const double> costs,
                                 std::vector<double>& room) {
  if (!coordinates.frame) {
    return costs;
  }
  room.resize(costs.size());
  std::ranges::transform(costs, room.begin(), [&](double cost) { return coordinates.cost(cost); });
  return room;
}

/// Writes a JSON object without its closing brace, so that large tables can be streamed after it.
void open_object(const Json& head, OutputFile& file) {
  const std::string text = to_line(head);
  file.write(std::string_view(text).substr(0, text.size() - 1));
}

void write_values(std::string_view name, const ValueGrid& values, GridFormat format,
                  OutputFile& file) {
  if (format == GridFormat::json) {
    file.write(fmt::format(R"(,"{}":)", name));
    write_json_rows(values, file);
  } else if (format == GridFormat::csv) {
    write_csv_rows(values, file);
  } else {
    file.write(fmt::format("{}\n", name));
    write_aligned_rows(values, file);
  }
}

/// Returns the compass point of the field's step from a cell, or for a portal the cell to which it
/// leads, as in "@7:2". It is empty if there is no step.
std::string step_name(const Field& field, const Lattice& lattice, Point cell) {
  const Point next = cell + field.direction(cell);
  if (const std::optional<Direction> heading = lattice.heading_between(cell, next)) {
    return std::string(name_of(*heading));
  }
  return next == cell ? "" : concat("@", next.x, ":", next.y);
}

/// Returns a mask of the headings for which the field sends a unit at `cell` straight on without
/// turning. Bit 0 is north, and the others follow clockwise.
int onward_bits(const Field& field, const Lattice& lattice, Point cell) {
  const auto offset = [&](Direction heading) {
    return lattice.neighbour(cell, heading).value_or(cell + lattice.offset(cell, heading)) - cell;
  };
  int bits = 0;
  for (const Direction heading :
       {north_west, west, south_west, south, south_east, east, north_east, north}) {
    const bool goes_on = lattice.headings().has(heading) &&
                         field.direction(cell, offset(opposite(heading)) * -1) == offset(heading);
    bits = (2 * bits) + (goes_on ? 1 : 0);
  }
  return bits;
}

ValueGrid values_of(const Field& field, std::span<const double> costs, const Lattice& lattice,
                    FieldPart part, GridFormat format) {
  const Extent extent = lattice.extent();
  ValueGrid values = cost_values(costs, extent.width, format == GridFormat::text);
  if (part == FieldPart::directions) {
    values.has_words = true;
    values.text = [&field, lattice](std::size_t cell) {
      return step_name(field, lattice, lattice.extent().point_at(static_cast<CellIndex>(cell)));
    };
  } else if (part == FieldPart::nearest) {
    values.text = [nearest = field.all_nearest()](std::size_t cell) {
      return nearest[cell] < 0 ? "" : std::to_string(nearest[cell]);
    };
  } else if (part == FieldPart::onward) {
    values.text = [&field, lattice, extent](std::size_t place) {
      const Point cell = extent.point_at(static_cast<CellIndex>(place));
      return field.cost(cell) == wall ? "" : std::to_string(onward_bits(field, lattice, cell));
    };
  }
  return values;
}

/// Returns the table `nearest` or `onward`, with `wall` for a cell that is not reached.
std::vector<double> numbers_of(const Field& field, const Lattice& lattice, FieldPart part) {
  std::vector<double> numbers;
  if (part == FieldPart::nearest) {
    for (const std::int32_t source : field.all_nearest()) {
      numbers.push_back(source < 0 ? wall : source);
    }
  } else {
    for_each_point(lattice.extent(), [&](Point cell) {
      numbers.push_back(field.cost(cell) == wall ? wall : onward_bits(field, lattice, cell));
    });
  }
  return numbers;
}

void write_field_npy(const Field& field, std::span<const double> costs, const Lattice& lattice,
                     FieldPart part, OutputFile& file) {
  const Extent extent = lattice.extent();
  std::vector shape{static_cast<std::size_t>(extent.height),
                    static_cast<std::size_t>(extent.width)};
  std::vector<double> values;
  if (part == FieldPart::directions) {
    shape.push_back(2);
    for_each_point(extent, [&](Point cell) {
      for (const auto axis : {&Point::x, &Point::y}) {
        values.push_back(field.cost(cell) == wall ? wall : field.direction(cell).*axis);
      }
    });
  } else if (part != FieldPart::costs) {
    values = numbers_of(field, lattice, part);
  }
  write_npy(part == FieldPart::costs ? costs : std::span<const double>(values), shape, file);
}

Json field_head(const MapContext& context, const FieldAnswer& answer) {
  Json json = json_head(context);
  json.update({{"width", context.extent.width},
               {"height", context.extent.height},
               {answer.flow == Flow::to ? "to" : "from", context.coordinates.cells(answer.sources)},
               {"max_cost",
                answer.max_cost < wall ? Json(context.coordinates.cost(answer.max_cost)) : Json()},
               {"reached", answer.field->reached()},
               {"time_ns", answer.time}});
  if (answer.fault) {
    json["fault"] = *answer.fault;
  }
  return json;
}

std::string points_text(const MapContext& context, std::span<const Point> points) {
  return points.size() == 1 ? point_text(context.coordinates.cell(points.front()))
                            : counted(points.size(), "cell");
}

std::string field_summary(const MapContext& context, const FieldAnswer& answer) {
  return labelled("map", context.describe_map()) +
         labelled(answer.flow == Flow::to ? "to" : "from", points_text(context, answer.sources)) +
         labelled("reached", counted(answer.field->reached(), "cell")) +
         labelled("time", format_time(answer.time)) +
         (answer.fault ? labelled("fault", *answer.fault) : "");
}

}  // namespace

std::string labelled(std::string_view name, std::string_view value) {
  return fmt::format("{:<10} {}\n", name, printable(value));
}

std::optional<RasterWriter> raster_writer_for(GridFormat format, const LoadedMap& map) {
  const std::optional<MapFormat> of_map = from_name<MapFormat>(name_of(format));
  return of_map && is_gis_raster(*of_map) ? std::optional(RasterWriter(map, *of_map))
                                          : std::nullopt;
}

bool is_too_large_to_show(Extent map, GridFormat format, const std::filesystem::path& output) {
  constexpr Extent readable{32, 64};
  return format == GridFormat::text && is_stdout(output) &&
         (map.width > readable.width || map.height > readable.height);
}

void note_blocked(const MapContext& context, const Pathfinder& pathfinder,
                  std::span<const Point> points, std::string_view noun) {
  const auto is_blocked = [&](Point point) { return !pathfinder.has_room(point); };
  const auto first = std::ranges::find_if(points, is_blocked);
  if (first == points.end()) {
    return;
  }
  Search search(pathfinder);
  search.find(*first, *first);
  const std::string reason = search.blockage().substr(std::string_view("the start ").size());
  print_note(fmt::format("the unit cannot stand on {}: {}{}",
                         counted(std::ranges::count_if(points, is_blocked), noun), reason,
                         context.cells && reason.find("too near") == std::string::npos
                             ? ". " + describe_both_readings(*context.cells)
                             : ""));
}

std::vector<FieldPart> parse_field_parts(std::string_view list) {
  std::vector<FieldPart> parts;
  for (const std::string_view name :
       list == "none" ? std::vector<std::string_view>() : split(list, ',')) {
    const std::optional<FieldPart> part = from_name<FieldPart>(name);
    if (!part) {
      throw Error(fmt::format("expected any of {}, or none alone, not {}",
                              listed(names_of(FieldPart{})), quote(name)));
    }
    if (std::ranges::count(parts, *part) == 0) {
      parts.push_back(*part);
    }
  }
  return parts;
}

void write_field(const MapContext& context, const FieldAnswer& answer,
                 std::span<const FieldPart> parts, GridFormat format, OutputFile& file) {
  std::vector<double> room;
  const std::span<const double> costs = costs_in(context.coordinates, answer.field->costs(), room);
  const Lattice lattice(context.extent, context.rules);
  if (format == GridFormat::npy) {
    write_field_npy(*answer.field, costs, lattice, parts.front(), file);
    return;
  }
  if (format == GridFormat::json) {
    open_object(field_head(context, answer), file);
  } else if (format == GridFormat::text) {
    file.write(field_summary(context, answer));
  }
  for (const FieldPart part : parts) {
    write_values(name_of(part), values_of(*answer.field, costs, lattice, part, format), format,
                 file);
  }
  file.write(format == GridFormat::json ? "}\n" : "");
}

void write_field(const MapContext& context, const Field& field, FieldPart part,
                 const RasterWriter& raster, const std::filesystem::path& output) {
  const bool are_costs = part == FieldPart::costs;
  const std::vector<double> numbers =
      are_costs ? std::vector<double>() : numbers_of(field, {context.extent, context.rules}, part);
  const std::span<const double> values = are_costs ? field.costs() : numbers;
  raster.write(output, [&](int y, std::span<double> row) {
    std::ranges::transform(
        values.subspan(y * row.size(), row.size()), row.begin(),
        [&](double value) { return are_costs ? context.coordinates.cost(value) : value; });
  });
}

void write_corridor(const MapContext& context, const CorridorAnswer& answer, GridFormat format,
                    bool shows_costs, OutputFile& file) {
  const auto [width, height] = context.extent;
  if (format == GridFormat::npy) {
    write_npy(answer.costs, std::array{answer.costs.size() / width, answer.costs.size() / height},
              file);
    return;
  }
  const double least = std::ranges::min(answer.costs);
  const std::size_t reached = answer.costs.size() - std::ranges::count(answer.costs, wall);
  if (format == GridFormat::json) {
    Json json = json_head(context);
    json.update({{"width", width},
                 {"height", height},
                 {"from", context.coordinates.cells(answer.from)},
                 {"to", context.coordinates.cells(answer.to)},
                 {"max_cost", answer.max_cost < wall ? Json(answer.max_cost) : Json()},
                 {"cost", least < wall ? Json(least) : Json()},
                 {"reached", reached},
                 {"time_ns", answer.time}});
    open_object(json, file);
  } else if (format == GridFormat::text) {
    file.write(labelled("map", context.describe_map()) +
               labelled("from", points_text(context, answer.from)) +
               labelled("to", points_text(context, answer.to)) +
               (least < wall ? labelled("cost", fmt::format("{:.10g}", least)) : "") +
               labelled("reached", counted(reached, "cell")) +
               labelled("time", format_time(answer.time)));
  }
  if (shows_costs) {
    write_values("costs", cost_values(answer.costs, width, format == GridFormat::text), format,
                 file);
  }
  file.write(format == GridFormat::json ? "}\n" : "");
}

void write_matrix(const MapContext& context, const Pathfinder& pathfinder,
                  std::span<const Point> from, std::span<const Point> to, GridFormat format,
                  OutputFile& file) {
  const Nanoseconds began = steady_now();
  const bool was_prepared = pathfinder.is_prepared();
  std::vector<double> costs = pathfinder.matrix(from, to);
  const Preparation preparation = pathfinder.preparation();
  const Nanoseconds time = steady_now() - began - (was_prepared ? 0 : preparation.nanoseconds);
  clear_status();
  for (double& cost : costs) {
    cost = context.coordinates.cost(cost);
  }
  if (format == GridFormat::npy) {
    write_npy(costs, std::array{from.size(), to.size()}, file);
    return;
  }
  const std::string_view method = pathfinder.resolved() == "hub" ? "hub" : "field";
  if (format == GridFormat::json) {
    Json json = json_head(context);
    json.update({{"resolved", method},
                 {"from", context.coordinates.cells(from)},
                 {"to", context.coordinates.cells(to)},
                 {"time_ns", time},
                 {"prepare_ns", preparation.nanoseconds},
                 {"cached", preparation.cached}});
    open_object(json, file);
  } else if (format == GridFormat::text) {
    file.write(labelled("map", context.describe_map()) + labelled("algorithm", method) +
               labelled("time", fmt::format("{}, after {} to prepare", format_time(time),
                                            format_time(preparation.nanoseconds))));
  }
  write_values("costs", cost_values(costs, to.size(), format == GridFormat::text), format, file);
  file.write(format == GridFormat::json ? "}\n" : "");
}

std::string sight_json(const MapContext& context, Query ends, std::optional<Point> first_wall) {
  Json json = json_head(context);
  json.update({{"from", context.coordinates.cell(ends.start)},
               {"to", context.coordinates.cell(ends.goal)},
               {"clear", !first_wall},
               {"wall", first_wall ? context.coordinates.cell(*first_wall) : Json()}});
  return to_line(json) + '\n';
}

}  // namespace gridpath::cli
