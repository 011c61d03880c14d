#include "generate/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "grid/direction.hpp"
#include "gridpath/error.hpp"
#include "support/names.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

/// This is a map of square chambers between walls one cell thick. Edge chambers may be cut short.
class MazeCells {
 public:
  MazeCells(Extent extent, int side) : grid_(extent), side_(side) {
    for_each_point(extent, [&](Point point) {
      if (point.x % pitch() == side || point.y % pitch() == side) {
        grid_.set_cost(point, wall);
      }
    });
  }

  [[nodiscard]] Extent chambers() const {
    return {(grid_.width() + side_) / pitch(), (grid_.height() + side_) / pitch()};
  }

  /// Returns the cells of the wall between neighbouring rooms, each given as its column and row.
  [[nodiscard]] std::vector<Point> wall_between(Point a, Point b) const {
    const Point across{std::abs(a.x - b.x), std::abs(a.y - b.y)};
    const Point along{across.y, across.x};
    const Point first =
        (Point{std::min(a.x, b.x), std::min(a.y, b.y)} * pitch()) + (across * side_);
    std::vector<Point> cells;
    for (int i = 0; i < side_ && grid_.extent().contains(first + (along * i)); ++i) {
      cells.push_back(first + (along * i));
    }
    return cells;
  }

  void open(Point cell) { grid_.set_cost(cell, 1); }
  Grid into_grid() && { return std::move(grid_); }

 private:
  [[nodiscard]] int pitch() const { return side_ + 1; }

  Grid grid_;
  int side_;
};

/// Calls `join(a, b)` for each edge of a random depth-first spanning tree of a grid of rooms.
template <class Join>
void span_chambers(Extent chambers, Random& random, Join join) {
  std::vector<bool> visited(chambers.cell_count());
  std::vector<Point> stack{{0, 0}};
  std::vector<Point> unvisited;
  while (!stack.empty()) {
    const Point here = stack.back();
    visited[chambers.index_of(here)] = true;
    unvisited.clear();
    for (const Direction direction : straight_directions) {
      if (const Point next = here + step(direction);
          chambers.contains(next) && !visited[chambers.index_of(next)]) {
        unvisited.push_back(next);
      }
    }
    if (unvisited.empty()) {
      stack.pop_back();
    } else {
      stack.push_back(unvisited[random.below(unvisited.size())]);
      join(here, stack.back());
    }
  }
}

/// Returns a maze of corridors of the given width, without any loops.
Grid generate_maze(Extent extent, int corridor_width, Random& random) {
  MazeCells lattice(extent, corridor_width);
  span_chambers(lattice.chambers(), random, [&](Point a, Point b) {
    for (const Point cell : lattice.wall_between(a, b)) {
      lattice.open(cell);
    }
  });
  return std::move(lattice).into_grid();
}

/// Returns square rooms, all connected, with a door in most of the walls between them.
Grid generate_rooms(Extent extent, int room_side, Random& random) {
  constexpr double extra_door_chance = 0.5;
  MazeCells lattice(extent, room_side);
  const auto add_door = [&](Point a, Point b) {
    const std::vector<Point> cells = lattice.wall_between(a, b);
    lattice.open(cells[random.below(cells.size())]);
  };
  span_chambers(lattice.chambers(), random, add_door);
  for_each_point(lattice.chambers(), [&](Point room) {
    for (const Point next : {room + step(east), room + step(south)}) {
      if (lattice.chambers().contains(next) && random.chance(extra_door_chance)) {
        add_door(room, next);
      }
    }
  });
  return std::move(lattice).into_grid();
}

/// Heights run from 0 to `peak`. They are integers, so that no platform rounds them differently.
constexpr std::int64_t peak = 1000;

/// This is value noise: random heights on a square mesh, blended smoothly in between.
class NoiseLayer {
 public:
  NoiseLayer(Extent extent, int spacing, Random& random)
      : spacing_(spacing), mesh_{(extent.width / spacing) + 2, (extent.height / spacing) + 2} {
    heights_.resize(mesh_.cell_count());
    std::ranges::generate(heights_, [&] { return random.below<std::int16_t>(peak); });
  }

  [[nodiscard]] std::int64_t height(Point point) const {
    const Point corner{point.x / spacing_, point.y / spacing_};
    const auto along_row = [&](int dy) {
      const std::int16_t* const left = &heights_[mesh_.index_of(corner + Point{0, dy})];
      return blend(left[0], left[1], point.x % spacing_);
    };
    return blend(along_row(0), along_row(1), point.y % spacing_);
  }

 private:
  /// Interpolates between two heights by the smoothstep curve 3t² - 2t³, with t = done / spacing.
  [[nodiscard]] std::int64_t blend(std::int64_t from, std::int64_t to, std::int64_t done) const {
    const std::int64_t whole = spacing_;
    return from +
           ((to - from) * done * done * ((3 * whole) - (2 * done)) / (whole * whole * whole));
  }

  int spacing_;
  Extent mesh_;
  std::vector<std::int16_t> heights_;
};

/// This is a range of terrain heights, from the previous band's `top` up to this, and its cost.
struct Band {
  std::int64_t top;
  double cost;
};

Grid paint_heights(Extent extent, int scale, std::span<const Band> bands, Random& random) {
  const NoiseLayer coarse(extent, scale, random);
  const NoiseLayer medium(extent, std::max(scale * 2 / 5, 1), random);
  const NoiseLayer fine(extent, std::max(scale / 6, 1), random);
  Grid grid(extent);
  for_each_point(extent, [&](Point point) {
    const std::int64_t height =
        ((4 * coarse.height(point)) + (3 * medium.height(point)) + fine.height(point)) / 8;
    grid.set_cost(point, std::ranges::upper_bound(bands, height, {}, &Band::top)->cost);
  });
  return grid;
}

/// Returns a map of caves between rounded masses of rock, which are about `grain` cells across.
Grid generate_caves(Extent extent, int grain, Random& random) {
  constexpr std::array<Band, 2> bands{{{560, 1}, {peak, wall}}};
  return paint_heights(extent, grain, bands, random);
}

/// Returns a map of impassable lakes and of hills whose cost rises with their height.
Grid generate_terrain(Extent extent, int hill_size, Random& random) {
  constexpr std::array<Band, 6> bands{
      {{300, wall}, {350, 3}, {520, 1}, {600, 2}, {690, 4}, {peak, 8}}};
  return paint_heights(extent, hill_size, bands, random);
}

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
