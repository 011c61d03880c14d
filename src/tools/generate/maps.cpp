#include "generate/maps.hpp"

#include <fmt/format.h>

#include "generate/landscapes.hpp"
#include "generate/lattices.hpp"
#include "gridpath/error.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

Grid scatter_walls(Extent extent, double density, Random& random) {
  Grid grid(extent);
  for_each_point(extent, [&](Point point) {
    if (random.chance(density)) {
      grid.set_cost(point, wall);
    }
  });
  return grid;
}

}  // namespace

Grid generate_map(const MapRecipe& recipe) {
  require_valid(recipe.extent);
  const bool is_random = recipe.kind == MapKind::random;
  if (is_random ? recipe.scale.has_value() : recipe.density.has_value()) {
    throw Error(fmt::format("a {} map takes no {}", name_of(recipe.kind),
                            is_random ? "--scale" : "--density"));
  }
  Random random(recipe.seed);
  switch (recipe.kind) {
    case MapKind::maze:
      return generate_maze(recipe.extent, recipe.scale.value_or(4), random);
    case MapKind::rooms:
      return generate_rooms(recipe.extent, recipe.scale.value_or(15), random);
    case MapKind::caves:
      return generate_caves(recipe.extent, recipe.scale.value_or(48), random);
    case MapKind::terrain:
      return generate_terrain(recipe.extent, recipe.scale.value_or(48), random);
    case MapKind::random:
      break;
  }
  return scatter_walls(recipe.extent, recipe.density.value_or(0.2), random);
}

}  // namespace gridpath
