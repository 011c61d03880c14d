#include "generate/landscapes.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace gridpath {
namespace {

/// Heights run from 0 to this. They are integers, so that no platform rounds them differently.
constexpr std::int64_t peak = 1000;

/// Random heights on a square mesh, blended smoothly in between.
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
  /// By the smoothstep curve 3t² - 2t³.
  [[nodiscard]] std::int64_t blend(std::int64_t from, std::int64_t to, std::int64_t done) const {
    const std::int64_t whole = spacing_;
    return from +
           ((to - from) * done * done * ((3 * whole) - (2 * done)) / (whole * whole * whole));
  }

  int spacing_;
  Extent mesh_;
  std::vector<std::int16_t> heights_;
};

/// Ground below the height `top` has this cost.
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

}  // namespace

Grid generate_caves(Extent extent, int grain, Random& random) {
  constexpr std::array<Band, 2> bands{{{560, 1}, {peak, wall}}};
  return paint_heights(extent, grain, bands, random);
}

Grid generate_terrain(Extent extent, int hill_size, Random& random) {
  constexpr std::array<Band, 6> bands{
      {{300, wall}, {350, 3}, {520, 1}, {600, 2}, {690, 4}, {peak, 8}}};
  return paint_heights(extent, hill_size, bands, random);
}

}  // namespace gridpath
