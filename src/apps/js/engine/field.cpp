#include "grid/extent.hpp"
#include "js/engine/boundary.hpp"

namespace gridpath::js {

GRIDPATH_EXPORT gridpath_code field_new(const Pathfinder* finder, bool is_from, const int* sources,
                                        std::size_t count, double max_cost) {
  return answer([&] {
    auto field = std::make_unique<Field>(*finder);
    field->compute(is_from ? Flow::from : Flow::to, cells_of(sources, count), max_cost);
    return field.release();
  });
}

GRIDPATH_EXPORT void field_free(Field* field) { delete field; }

GRIDPATH_EXPORT gridpath_code field_mend(Field* field) {
  return answer([&] { field->mend(); });
}

GRIDPATH_EXPORT gridpath_code field_costs(const Field* field) {
  return answer([&] { return field->costs(); });
}

GRIDPATH_EXPORT gridpath_code field_directions(const Field* field, int width, int height) {
  return answer([&] {
    std::vector<std::int16_t> steps;
    steps.reserve(2 * Extent{width, height}.cell_count());
    for_each_point(Extent{width, height}, [&](Point cell) {
      const auto [x, y] = field->direction(cell);
      steps.insert(steps.end(), {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)});
    });
    return steps;
  });
}

GRIDPATH_EXPORT gridpath_code field_nearest(const Field* field) {
  return answer([&] { return field->all_nearest(); });
}

GRIDPATH_EXPORT gridpath_code field_cost(const Field* field, int x, int y) {
  return answer([&] { return field->cost({x, y}); });
}

GRIDPATH_EXPORT gridpath_code field_direction(const Field* field, int x, int y, int heading_x,
                                              int heading_y) {
  return answer([&] { return list_of(field->direction({x, y}, {heading_x, heading_y})); });
}

GRIDPATH_EXPORT gridpath_code field_path(const Field* field, int x, int y) {
  return answer([&] { return field->path({x, y}); });
}

}  // namespace gridpath::js
