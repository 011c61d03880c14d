#pragma once

#include <bit>
#include <cstdint>

#include "search/heap_queue.hpp"
#include "support/page_array.hpp"
#include "tiles/border_costs.hpp"
#include "tiles/tiling.hpp"

namespace gridpath {

/// This is the open list of a search whose nodes are tiles, with the best costs known on their
/// borders. A tile is open while a neighbour has lowered a cost on their shared side. Its key is
/// the least sum of such a cost and its estimate. A tile may be opened again and again, as in any
/// label-correcting search, but each visit makes the cost behind its key final.
class TileQueue {
 public:
  /// Holds what a search knows about one tile.
  struct State {
    /// This is `wall` unless the tile is open.
    double key = wall;
    /// A bit is set for each border place that has been lowered since the tile's last visit.
    std::uint64_t lowered = 0;
    /// The state is valid only if this is the number of the current search.
    std::uint64_t search = 0;
    /// These are positions in `sides_`, or 0 for a side that has no costs yet. The tile's other two
    /// sides are held by its neighbours.
    std::uint32_t north_side = 0;
    std::uint32_t west_side = 0;
    /// The queue's user may keep any number here.
    std::uint32_t note = 0;
    /// True if the tile has had no visit since `seed` opened it.
    bool is_seeded = false;
  };

  explicit TileQueue(Extent map);

  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] std::uint64_t pushes() const { return pushes_; }

  /// Forgets the last search, in a time that does not depend on the map.
  void clear();

  /// Opens a tile that holds a source, or a cell whose cost an extra step has lowered.
  void seed(Point tile, double key) {
    state_of(tile).is_seeded = true;
    open(tile, key);
  }

  /// Opens the tile with this key, unless it is open with one as low.
  void open(Point tile, double key) {
    if (State& state = state_of(tile); key < state.key) {
      state.key = key;
      open_.push({key_of(key), pack(tile), 0});
      ++pushes_;
    }
  }

  /// Returns the least key of an open tile, or `wall` if no tile is open.
  [[nodiscard]] double least_key() {
    for (; !open_.empty(); open_.pop()) {
      if (const OpenEntry& least = open_.least();
          least.key == key_of(states_[index_of(least.at)].key)) {
        return std::bit_cast<double>(least.key);
      }
    }
    return wall;
  }

  /// Closes and returns the tile with the least key. `least_key` must just have found one.
  Point pop() {
    const Point tile = open_.pop().at;
    states_[index_of(tile)].key = wall;
    return tile;
  }

  /// Returns the state of a tile, which starts empty if this search has not yet met it.
  State& state_of(Point tile) {
    State& state = states_[index_of(tile)];
    if (state.search != search_) {
      state = {.search = search_};
    }
    return state;
  }

  /// Returns the state of a tile, or null if this search has not met it.
  [[nodiscard]] const State* find(Point tile) const {
    const State& state = states_[index_of(tile)];
    return state.search == search_ ? &state : nullptr;
  }

  /// Returns the best costs known on the tile's sides.
  [[nodiscard]] BorderView border_of(Point tile) {
    const std::array<std::uint32_t*, 4> sides = sides_of(tile);
    return {&sides_[*sides[north]], &sides_[*sides[east]], &sides_[*sides[south]],
            &sides_[*sides[west]]};
  }

  /// Ends the visit to a tile. Takes over the `costs` that it has found for its border, and opens
  /// each neighbour for which they are news. Calls `on_lowered(neighbour, places)` for each of
  /// those.
  template <class OnLowered>
  void offer(Point tile, const BorderCosts& costs, const BorderCosts& estimates,
             OnLowered on_lowered) {
    const LoweredBorder lowered = lower_sides(tile, costs, estimates);
    for (const Direction side : straight_directions) {
      if (const Point next = tile + step(side);
          lowered.cells[side] != 0 && tiling_.tiles().contains(next)) {
        const std::uint64_t places = std::uint64_t{lowered.cells[side]}
                                     << (opposite(side) * tile_side);
        state_of(next).lowered |= places;
        open(next, lowered.keys[side]);
        on_lowered(next, places);
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index_of(Point tile) const { return (tile.y * stride_) + tile.x; }

  std::array<std::uint32_t*, 4> sides_of(Point tile) {
    State& state = state_of(tile);
    return {&state.north_side, &state_of(tile + step(east)).west_side,
            &state_of(tile + step(south)).north_side, &state.west_side};
  }

  LoweredBorder lower_sides(Point tile, const BorderCosts& costs, const BorderCosts& estimates);

  Tiling tiling_;
  std::size_t stride_;
  /// There is a spare column and a spare row, which hold the sides along the map's edges.
  PageArray<State> states_;
  /// The first of these is all `wall`. Each search fills the rest from the front, so that the
  /// memory is likely to be in the processor's cache.
  PageArray<SideCosts> sides_;
  std::uint32_t sides_used_ = 1;
  HeapQueue open_;
  std::uint64_t search_ = 1;
  std::uint64_t pushes_ = 0;
};

}  // namespace gridpath
