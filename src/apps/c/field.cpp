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
  return guarded([&] {
    given(made) = nullptr;
    *made = new gridpath_field(given(finder));
  });
}

void gridpath_field_free(gridpath_field* field) { delete field; }

gridpath_code gridpath_field_compute(gridpath_field* field, int32_t flow,
                                     const gridpath_cell* sources, size_t count, double max_cost) {
  return guarded([&] {
    given(field).compute(one_of(flow, Flow::from, "flow"), points_of(sources, count), max_cost);
  });
}

gridpath_code gridpath_field_start(gridpath_field* field, int32_t flow,
                                   const gridpath_cell* sources, size_t count, double max_cost) {
  return guarded([&] {
    given(field).start(one_of(flow, Flow::from, "flow"), points_of(sources, count), max_cost);
  });
}

gridpath_code gridpath_field_advance(gridpath_field* field, uint64_t budget, int32_t* is_whole) {
  return guarded([&] {
    int32_t& place = given(is_whole);
    place = given(field).advance(budget) ? 1 : 0;
  });
}

gridpath_code gridpath_field_mend(gridpath_field* field) {
  return guarded([&] { given(field).mend(); });
}

gridpath_code gridpath_field_costs(const gridpath_field* field, const double** costs) {
  return guarded([&] { given(costs) = given(field).costs().data(); });
}

gridpath_code gridpath_field_direction(const gridpath_field* field, gridpath_cell cell,
                                       gridpath_cell heading, gridpath_cell* offset) {
  return guarded(
      [&] { given(offset) = cell_of(given(field).direction(point_of(cell), point_of(heading))); });
}

gridpath_code gridpath_field_nearest(const gridpath_field* field, gridpath_cell cell,
                                     int32_t* source) {
  return guarded([&] {
    const std::optional<std::size_t> place = given(field).nearest(point_of(cell));
    given(source) = place ? static_cast<int32_t>(*place) : -1;
  });
}

gridpath_code gridpath_field_all_nearest(const gridpath_field* field, int32_t* sources) {
  return guarded([&] { std::ranges::copy(given(field).all_nearest(), &given(sources)); });
}

gridpath_code gridpath_field_path(gridpath_field* field, gridpath_cell cell,
                                  const gridpath_cell** cells, size_t* count) {
  return guarded([&] {
    given(field).list = given(field).path(point_of(cell));
    hand_over(field->list, cells, count);
  });
}

gridpath_code gridpath_field_cells(gridpath_field* field, const gridpath_cell** cells,
                                   size_t* count) {
  return guarded([&] {
    given(field).list = given(field).cells();
    hand_over(field->list, cells, count);
  });
}
