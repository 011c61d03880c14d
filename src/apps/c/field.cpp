#include <algorithm>
#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct gridpath_field : Field {
  using Field::Field;

  std::vector<Point> list;
};

gridpath_code gridpath_field_new(const gridpath_finder* finder, gridpath_field** made) {
  return create(made, [&] { return new gridpath_field(non_null(finder)); });
}

void gridpath_field_free(gridpath_field* field) { delete field; }

gridpath_code gridpath_field_compute(gridpath_field* field, int32_t flow,
                                     const gridpath_cell* sources, size_t count, double max_cost) {
  return guarded([&] {
    non_null(field).compute(enum_from(flow, Flow::from, "flow"), points_of(sources, count),
                            max_cost);
  });
}

gridpath_code gridpath_field_start(gridpath_field* field, int32_t flow,
                                   const gridpath_cell* sources, size_t count, double max_cost) {
  return guarded([&] {
    non_null(field).start(enum_from(flow, Flow::from, "flow"), points_of(sources, count), max_cost);
  });
}

gridpath_code gridpath_field_advance(gridpath_field* field, uint64_t budget, int32_t* is_whole) {
  return guarded([&] {
    int32_t& place = non_null(is_whole);
    place = non_null(field).advance(budget) ? 1 : 0;
  });
}

gridpath_code gridpath_field_mend(gridpath_field* field) {
  return guarded([&] { non_null(field).mend(); });
}

gridpath_code gridpath_field_costs(const gridpath_field* field, const double** costs) {
  return guarded([&] { non_null(costs) = non_null(field).costs().data(); });
}

gridpath_code gridpath_field_direction(const gridpath_field* field, gridpath_cell cell,
                                       gridpath_cell heading, gridpath_cell* offset) {
  return guarded([&] {
    non_null(offset) = cell_of(non_null(field).direction(point_of(cell), point_of(heading)));
  });
}

gridpath_code gridpath_field_nearest(const gridpath_field* field, gridpath_cell cell,
                                     int32_t* source) {
  return guarded([&] {
    const std::optional<std::size_t> place = non_null(field).nearest(point_of(cell));
    non_null(source) = place ? static_cast<int32_t>(*place) : -1;
  });
}

gridpath_code gridpath_field_all_nearest(const gridpath_field* field, int32_t* sources) {
  return guarded([&] { std::ranges::copy(non_null(field).all_nearest(), &non_null(sources)); });
}

gridpath_code gridpath_field_path(gridpath_field* field, gridpath_cell cell,
                                  const gridpath_cell** cells, size_t* count) {
  return guarded([&] {
    write_array(non_null(field).list = non_null(field).path(point_of(cell)), cells, count);
  });
}

gridpath_code gridpath_field_cells(gridpath_field* field, const gridpath_cell** cells,
                                   size_t* count) {
  return guarded(
      [&] { write_array(non_null(field).list = non_null(field).cells(), cells, count); });
}
