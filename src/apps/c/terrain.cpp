#include <vector>

#include "c/boundary.hpp"

using namespace gridpath;
using namespace gridpath::c;

gridpath_code gridpath_terrain_new(const uint8_t* classes, int32_t width, int32_t height,
                                   gridpath_terrain** made) {
  return guarded([&] {
    given(made) = nullptr;
    // The sides are checked before any class is read.
    const std::size_t count = width > 0 && height > 0 ? std::size_t{1} * width * height : 0;
    *made = new gridpath_terrain(given(classes, count), width, height);
  });
}

void gridpath_terrain_free(gridpath_terrain* terrain) { delete terrain; }

gridpath_code gridpath_terrain_class_of(const gridpath_terrain* terrain, gridpath_cell cell,
                                        uint8_t* found) {
  return guarded([&] { given(found) = given(terrain).class_of(point_of(cell)); });
}

gridpath_code gridpath_terrain_set_classes(gridpath_terrain* terrain, const gridpath_cell* cells,
                                           const uint8_t* classes, size_t count) {
  return guarded([&] {
    std::vector<CellClass> changes;
    for (const gridpath_cell cell : given(cells, count)) {
      changes.push_back({point_of(cell), given(classes, count)[changes.size()]});
    }
    given(terrain).set_classes(changes);
  });
}

gridpath_code gridpath_terrain_fill(gridpath_terrain* terrain, gridpath_rect cells,
                                    uint8_t new_class) {
  return guarded([&] { given(terrain).fill(rect_of(cells), new_class); });
}
