#include <algorithm>
#include <iterator>
#include <vector>

#include "c/boundary.hpp"

namespace gridpath::c {
namespace {

GridView rows_of(const gridpath_grid& grid, std::span<const double> table) {
  const auto as = [&]<class Number>(Number) {
    return GridView(static_cast<const Number*>(grid.cells), grid.width, grid.height);
  };
  const bool has_classes = grid.cost_of_class != nullptr;
  if (has_classes && grid.type != GRIDPATH_TYPE_UINT8) {
    throw Error("classes of terrain have the type GRIDPATH_TYPE_UINT8");
  }
  switch (grid.type) {
    case GRIDPATH_TYPE_UINT8:
      return has_classes ? GridView(static_cast<const std::uint8_t*>(grid.cells), grid.width,
                                    grid.height, table)
                         : as(std::uint8_t{});
    case GRIDPATH_TYPE_UINT16:
      return as(std::uint16_t{});
    case GRIDPATH_TYPE_INT32:
      return as(std::int32_t{});
    case GRIDPATH_TYPE_FLOAT:
      return as(float{});
    case GRIDPATH_TYPE_DOUBLE:
      return as(double{});
    default:
      throw Error("the grid's type is no GRIDPATH_TYPE");
  }
}

std::uint32_t bit_of(Feature feature) { return 1U << static_cast<unsigned>(feature); }

PrepareOptions prepare_options_from(const gridpath_options& options) {
  PrepareOptions prepare{.workers = workers_of(options),
                         .is_lazy = options.is_lazy != 0,
                         .expected_queries = options.expected_queries};
  if ((options.needs >> names_of(Feature{}).size()) != 0) {
    throw Error("needs has a bit that is no GRIDPATH_FEATURE: " + std::to_string(options.needs));
  }
  if (options.index != nullptr || options.index_size != 0) {
    prepare.index = non_null(static_cast<const std::byte*>(options.index), options.index_size);
  }
  if (options.on_progress != nullptr) {
    prepare.on_progress = [options](double fraction) {
      return options.on_progress(options.user, fraction) != 0;
    };
  }
  for (std::size_t number = 0; number < names_of(Feature{}).size(); ++number) {
    if (const auto feature = static_cast<Feature>(number); (options.needs & bit_of(feature)) != 0) {
      prepare.needs.push_back({feature});
    }
  }
  return prepare;
}

gridpath_finder* make_finder(const gridpath_options* given_options, const auto&... map) {
  const gridpath_options options = options_from(given_options);
  return new gridpath_finder(map..., options.algorithm == nullptr ? "auto" : options.algorithm,
                             rules_of(options).rules, prepare_options_from(options));
}

/// Returns the catalog as C structs. Its texts are string literals, so they end in a zero byte.
std::vector<gridpath_algorithm> describe_all() {
  std::vector<gridpath_algorithm> list;
  for (const AlgorithmInfo& info : list_algorithms()) {
    list.push_back({info.name.data(), info.summary.data(), 0, info.support.costs ? 1 : 0,
                    info.support.turn_cost ? 1 : 0});
    for (const Feature feature : info.features) {
      list.back().features |= bit_of(feature);
    }
  }
  return list;
}

/// Returns 0 if the width or height is below 1, so that no cell is read before the size is refused.
std::size_t count_cells(std::int32_t width, std::int32_t height) {
  return width > 0 && height > 0 ? std::size_t{1} * width * height : 0;
}

std::unique_ptr<const Elevation> elevation_of(const gridpath_options& options) {
  const int width = options.elevation_width;
  const int height = options.elevation_height;
  if (options.elevation == nullptr && width == 0 && height == 0) {
    return nullptr;
  }
  const std::span heights = non_null(options.elevation, count_cells(width, height));
  return std::make_unique<const Elevation>(std::vector<double>(heights.begin(), heights.end()),
                                           width, height);
}

std::vector<Link> links_of(const gridpath_link* given, std::size_t count) {
  std::vector<Link> links;
  std::ranges::transform(non_null(given, count), std::back_inserter(links), link_of);
  return links;
}

}  // namespace

OwnedRules rules_of(const gridpath_options& options) {
  if (options.moves != 0 && options.moves != 4 && options.moves != 8) {
    throw Error("moves is 4 or 8, not " + std::to_string(options.moves));
  }
  const auto limit = [](double slope) { return slope == 0 ? no_slope_limit : slope; };
  std::unique_ptr<const Elevation> elevation = elevation_of(options);
  std::unique_ptr<const Links> links;
  if (options.links != nullptr || options.link_count != 0) {
    links = std::make_unique<const Links>(links_of(options.links, options.link_count));
  }
  const Rules rules{options.moves == 4 ? Moves::four : Moves::eight,
                    enum_from(options.corners, Corners::allow, "corners"),
                    options.unit_size == 0 ? 1 : options.unit_size,
                    enum_from(options.step_cost, StepCost::touched, "step_cost"),
                    enum_from(options.unit_pays, UnitPays::max, "unit_pays"),
                    options.diagonal_cost == 0 ? Rules{}.diagonal_cost : options.diagonal_cost,
                    options.turn_cost,
                    options.radius,
                    {options.clearance_distance, options.clearance_cost},
                    options.anchors_at_corner == 0 ? Anchor::centre : Anchor::corner,
                    elevation.get(),
                    options.cell_size == 0 ? 1 : options.cell_size,
                    {options.climb_up, options.climb_down},
                    enum_from(options.walk, Walk::langmuir, "walk"),
                    {limit(options.max_slope_up), limit(options.max_slope_down)},
                    links.get(),
                    enum_from(options.topology, Topology::staggered_even_q, "topology"),
                    enum_from(options.wrap, Wrap::xy, "wrap"),
                    options.aspect == 0 ? 1 : options.aspect,
                    {options.latitude_north, options.latitude_south}};
  return {std::move(elevation), std::move(links), rules};
}

std::vector<double> table_from(const double* costs, std::size_t count) {
  std::vector<double> table(count);
  std::ranges::transform(non_null(costs, count), table.begin(), cost_from);
  return table;
}

GridView view_of(const gridpath_grid& grid, std::span<const double> table) {
  if ((grid.right == 0) != (grid.down == 0)) {
    throw Error("give both of the grid's strides, or neither");
  }
  return grid.right == 0 ? rows_of(grid, table)
                         : rows_of(grid, table).strided(grid.right, grid.down);
}

}  // namespace gridpath::c

using namespace gridpath;
using namespace gridpath::c;

gridpath_code gridpath_algorithms(const gridpath_algorithm** list, size_t* count) {
  return guarded([&] {
    static const std::vector<gridpath_algorithm> all = describe_all();
    non_null(list) = all.data();
    non_null(count) = all.size();
  });
}

gridpath_code gridpath_terrain_new(const uint8_t* classes, int32_t width, int32_t height,
                                   gridpath_terrain** made) {
  return create(made, [&] {
    return new gridpath_terrain(non_null(classes, count_cells(width, height)), width, height);
  });
}

void gridpath_terrain_free(gridpath_terrain* terrain) { delete terrain; }

gridpath_code gridpath_terrain_class_of(const gridpath_terrain* terrain, gridpath_cell cell,
                                        uint8_t* found) {
  return guarded([&] { non_null(found) = non_null(terrain).class_of(point_of(cell)); });
}

gridpath_code gridpath_terrain_set_classes(gridpath_terrain* terrain, const gridpath_cell* cells,
                                           const uint8_t* classes, size_t count) {
  return guarded([&] {
    std::vector<CellClass> changes;
    for (const gridpath_cell cell : non_null(cells, count)) {
      changes.push_back({point_of(cell), non_null(classes, count)[changes.size()]});
    }
    non_null(terrain).set_classes(changes);
  });
}

gridpath_code gridpath_terrain_fill(gridpath_terrain* terrain, gridpath_rect cells,
                                    uint8_t new_class) {
  return guarded([&] { non_null(terrain).fill(rect_of(cells), new_class); });
}

gridpath_code gridpath_finder_new(const gridpath_grid* grid, const gridpath_options* options,
                                  gridpath_finder** made) {
  return create(made, [&] {
    const std::vector<double> table = table_from(non_null(grid));
    return make_finder(options, view_of(*grid, table));
  });
}

gridpath_code gridpath_finder_new_on_terrain(const gridpath_terrain* terrain,
                                             const double* cost_of_class, size_t class_count,
                                             const gridpath_options* options,
                                             gridpath_finder** made) {
  return create(made, [&] {
    return make_finder(options, non_null(terrain), table_from(cost_of_class, class_count));
  });
}

void gridpath_finder_free(gridpath_finder* finder) { delete finder; }

const char* gridpath_finder_warning(const gridpath_finder* finder, size_t number) {
  return finder != nullptr && number < finder->warnings().size()
             ? finder->warnings()[number].c_str()
             : nullptr;
}

const char* gridpath_finder_resolved(const gridpath_finder* finder) {
  return finder == nullptr ? nullptr : finder->resolved().data();
}

gridpath_code gridpath_finder_save_index(const gridpath_finder* finder, void** bytes,
                                         size_t* size) {
  return guarded([&] {
    non_null(bytes) = nullptr;
    const std::vector<std::byte> saved = non_null(finder).save_index();
    non_null(size) = saved.size();
    *bytes = new std::byte[saved.size()];
    std::ranges::copy(saved, static_cast<std::byte*>(*bytes));
  });
}

void gridpath_bytes_free(void* bytes) { delete[] static_cast<std::byte*>(bytes); }

gridpath_code gridpath_finder_cost(const gridpath_finder* finder, gridpath_cell cell,
                                   double* cost) {
  return guarded([&] { non_null(cost) = non_null(finder).cost(point_of(cell)); });
}

gridpath_code gridpath_finder_set_costs(gridpath_finder* finder, const gridpath_cell* cells,
                                        const double* costs, size_t count) {
  return guarded([&] {
    std::vector<CellCost> changes;
    for (const gridpath_cell cell : non_null(cells, count)) {
      changes.push_back({point_of(cell), cost_from(non_null(costs, count)[changes.size()])});
    }
    non_null(finder).set_costs(changes);
  });
}

gridpath_code gridpath_finder_fill(gridpath_finder* finder, gridpath_rect cells, double cost) {
  return guarded([&] { non_null(finder).fill(rect_of(cells), cost_from(cost)); });
}

gridpath_code gridpath_finder_set_links(gridpath_finder* finder, const gridpath_link* links,
                                        size_t count) {
  return guarded([&] { non_null(finder).set_links(links_of(links, count)); });
}

gridpath_code gridpath_finder_remove_link(gridpath_finder* finder, gridpath_cell from,
                                          gridpath_cell to, int32_t both) {
  return guarded([&] { non_null(finder).remove_link(point_of(from), point_of(to), both != 0); });
}

gridpath_code gridpath_finder_refresh(gridpath_finder* finder) {
  return guarded([&] { non_null(finder).refresh(); });
}

gridpath_code gridpath_finder_connected(const gridpath_finder* finder, gridpath_cell from,
                                        gridpath_cell to, int32_t* is_connected) {
  return guarded([&] {
    non_null(is_connected) = non_null(finder).connected(point_of(from), point_of(to)) ? 1 : 0;
  });
}

gridpath_code gridpath_finder_would_block(const gridpath_finder* finder, const gridpath_cell* walls,
                                          size_t count, gridpath_cell from, gridpath_cell to,
                                          int32_t* would_block) {
  return guarded([&] {
    non_null(would_block) =
        non_null(finder).would_block(points_of(walls, count), point_of(from), point_of(to)) ? 1 : 0;
  });
}

gridpath_code gridpath_finder_nearest_free(const gridpath_finder* finder, gridpath_cell cell,
                                           const gridpath_cell* from, gridpath_cell* nearest) {
  return guarded([&] {
    const std::optional<Point> start =
        from == nullptr ? std::nullopt : std::optional(point_of(*from));
    non_null(nearest) =
        cell_of(non_null(finder).nearest_free(point_of(cell), start).value_or(Point{-1, -1}));
  });
}

gridpath_code gridpath_finder_sight(const gridpath_finder* finder, gridpath_cell from,
                                    gridpath_cell to, int32_t* is_clear, gridpath_cell* blocked) {
  return guarded([&] {
    const std::optional<Point> first = non_null(finder).first_wall(point_of(from), point_of(to));
    non_null(is_clear) = first ? 0 : 1;
    if (first && blocked != nullptr) {
      *blocked = cell_of(*first);
    }
  });
}

gridpath_code gridpath_finder_matrix(const gridpath_finder* finder, const gridpath_cell* from,
                                     size_t from_count, const gridpath_cell* to, size_t to_count,
                                     double* costs) {
  return guarded([&] {
    const std::vector<double> table =
        non_null(finder).matrix(points_of(from, from_count), points_of(to, to_count));
    if (!table.empty()) {
      std::ranges::copy(table, &non_null(costs));
    }
  });
}

gridpath_code gridpath_finder_corridor(const gridpath_finder* finder, const gridpath_cell* from,
                                       size_t from_count, const gridpath_cell* to, size_t to_count,
                                       double max_cost, double* costs) {
  return guarded([&] {
    std::ranges::copy(
        non_null(finder).corridor(points_of(from, from_count), points_of(to, to_count), max_cost),
        &non_null(costs));
  });
}
