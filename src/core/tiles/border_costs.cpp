#include "tiles/border_costs.hpp"

#include <limits>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles/border_costs.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

void write_border_estimates(const OctileEstimate& estimate, Point corner, BorderCosts& estimates) {
  const hn::CappedTag<double, 8> tag;
  const Point gap = corner - estimate.goal;
  const auto write_side = [&](Direction side, int first_along, int across) {
    const auto fixed = hn::Set(tag, std::abs(across));
    for (std::size_t first = 0; first < tile_side; first += hn::Lanes(tag)) {
      const auto along =
          hn::Abs(hn::Add(hn::Iota(tag, 0), hn::Set(tag, first_along + static_cast<int>(first))));
      hn::StoreU(hn::Add(hn::Mul(hn::Max(along, fixed), hn::Set(tag, estimate.per_longer)),
                         hn::Mul(hn::Min(along, fixed), hn::Set(tag, estimate.per_shorter))),
                 tag, estimates[side].data() + first);
    }
  };
  write_side(north, gap.x, gap.y);
  write_side(south, gap.x, gap.y + tile_pitch);
  write_side(west, gap.y, gap.x);
  write_side(east, gap.y, gap.x + tile_pitch);
}

LoweredBorder lower_known_border(const BorderView& known, const BorderCosts& offered,
                                 const BorderCosts& estimates,
                                 const std::array<SideCosts*, 4>& updated) {
  LoweredBorder lowered;
  const hn::CappedTag<double, 8> tag;
  for (const Direction side : straight_directions) {
    auto key = hn::Set(tag, wall);
    unsigned cells = 0;
    for (std::size_t first = 0; first < tile_side; first += hn::Lanes(tag)) {
      const auto offer = hn::LoadU(tag, offered[side].data() + first);
      const auto cost = hn::LoadU(tag, known[side]->data() + first);
      const auto is_less = hn::Lt(offer, cost);
      const auto sum = hn::Add(offer, hn::LoadU(tag, estimates[side].data() + first));
      key = hn::IfThenElse(is_less, hn::Min(key, sum), key);
      hn::StoreU(hn::Min(offer, cost), tag, updated[side]->data() + first);
      std::uint8_t bits[8];
      hn::StoreMaskBits(tag, is_less, bits);
      cells |= unsigned{bits[0]} << first;
    }
    lowered.cells[side] = static_cast<std::uint16_t>(cells);
    // Where Highway emulates vectors, the least of infinite lanes is the largest finite number.
    const double least = hn::GetLane(hn::MinOfLanes(tag, key));
    lowered.keys[side] = least < std::numeric_limits<double>::max() ? least : wall;
  }
  return lowered;
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void gridpath::write_estimates(const OctileEstimate& estimate, Point corner,
                               BorderCosts& estimates) {
  GRIDPATH_VECTORIZED(write_border_estimates)(estimate, corner, estimates);
}

gridpath::LoweredBorder gridpath::lower_border(const BorderView& known, const BorderCosts& offered,
                                               const BorderCosts& estimates,
                                               const std::array<SideCosts*, 4>& updated) {
  return GRIDPATH_VECTORIZED(lower_known_border)(known, offered, estimates, updated);
}
#endif
