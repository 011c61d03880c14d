#include "tiles/tile_queue.hpp"

namespace gridpath {

TileQueue::TileQueue(Extent map)
    : tiling_(map),
      stride_(tiling_.tiles().width + 1),
      states_(stride_ * (tiling_.tiles().height + 1)),
      sides_(2 * states_.size()) {
  sides_[0].fill(wall);
  // The open tiles mostly form a ring, which is no longer than the way round the map.
  open_.reserve(8 * (stride_ + tiling_.tiles().height));
}

void TileQueue::clear() {
  ++search_;
  sides_used_ = 1;
  pushes_ = 0;
  open_.clear();
}

LoweredBorder TileQueue::lower_sides(Point tile, const BorderCosts& costs,
                                     const BorderCosts& estimates) {
  const std::array<std::uint32_t*, 4> positions = sides_of(tile);
  BorderView known;
  std::array<SideCosts*, 4> updated;
  for (const Direction side : straight_directions) {
    std::uint32_t& position = *positions[side];
    known[side] = &sides_[position];
    const bool is_new = position == 0;
    position = is_new ? sides_used_ : position;
    sides_used_ += is_new ? 1 : 0;
    updated[side] = &sides_[position];
  }
  State& state = states_[index_of(tile)];
  state.lowered = 0;
  state.is_seeded = false;
  return lower_border(known, costs, estimates, updated);
}

}  // namespace gridpath
