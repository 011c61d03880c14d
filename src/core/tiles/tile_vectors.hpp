// This header has the vector operations on the rows of a tile.
// tile_sweep.cpp includes it once for each instruction set, so it has no include guard.

#include <bit>
#include <cstdint>

#include "tiles/tiling.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE::tiles {
namespace hn = GRIDPATH_LANES;

using Doubles = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles doubles;
constexpr int lanes = static_cast<int>(hn::MaxLanes(doubles));
constexpr int row_vectors = tile_side / lanes;

/// Calls `work` with each number below `Count`, in code without a loop.
template <int Count, class Work>
HWY_INLINE void unrolled(Work work) {
  _Pragma("GCC unroll 16") for (int each = 0; each < Count; ++each) { work(each); }
}

#if GRIDPATH_ONE_LANE
HWY_INLINE Vector shifted_right(Vector before, Vector) { return before; }
HWY_INLINE Vector shifted_left(Vector, Vector after) { return after; }
HWY_INLINE void transpose_block(const double* from, double* to) { *to = *from; }
#else
/// Returns the lanes of `one` followed by those of `other`, from lane `First` on.
template <int First>
HWY_INLINE Vector lanes_from(Vector one, Vector other) {
#if HWY_TARGET == HWY_AVX3
  return Vector{_mm512_castsi512_pd(_mm512_maskz_alignr_epi64(
      0xff, _mm512_castpd_si512(other.raw), _mm512_castpd_si512(one.raw), First))};
#else
  const hn::RebindToSigned<Doubles> integers;
  const auto rotation = hn::And(hn::Iota(integers, First), hn::Set(integers, lanes - 1));
  return hn::TableLookupLanes(hn::IfThenElse(hn::FirstN(doubles, First), other, one),
                              hn::IndicesFromVec(doubles, rotation));
#endif
}
HWY_INLINE Vector shifted_right(Vector before, Vector here) {
  return lanes_from<lanes - 1>(before, here);
}
HWY_INLINE Vector shifted_left(Vector here, Vector after) { return lanes_from<1>(here, after); }

/// Transposes a square of `lanes` cells a side, by parting even and odd lanes again and again.
HWY_INLINE void transpose_block(const double* from, double* to) {
  Vector rows[lanes];
  unrolled<lanes>([&](int row) { rows[row] = hn::Load(doubles, from + (row * tile_side)); });
  unrolled<std::countr_zero(unsigned{lanes})>([&](int) {
    Vector parted[lanes];
    unrolled<lanes / 2>([&](int pair) {
      parted[pair] = hn::ConcatEven(doubles, rows[(2 * pair) + 1], rows[2 * pair]);
      parted[pair + (lanes / 2)] = hn::ConcatOdd(doubles, rows[(2 * pair) + 1], rows[2 * pair]);
    });
    unrolled<lanes>([&](int row) { rows[row] = parted[row]; });
  });
  unrolled<lanes>([&](int row) { hn::Store(rows[row], doubles, to + (row * tile_side)); });
}
#endif

inline void transpose(const double* from, double* to) {
  for (int y = 0; y < tile_side; y += lanes) {
    for (int x = 0; x < tile_side; x += lanes) {
      transpose_block(from + place_in_tile({x, y}), to + place_in_tile({y, x}));
    }
  }
}

/// Returns the less of `best` and `offer` in each lane whose bit is set, and `best` in the others.
HWY_INLINE Vector min_where(unsigned bits, Vector best, Vector offer) {
  if constexpr (lanes == 8 || lanes == 1) {
    const std::uint8_t mask[8]{static_cast<std::uint8_t>(bits)};
    return hn::IfThenElse(hn::LoadMaskBits(doubles, mask), hn::Min(best, offer), best);
  } else {
    // Without mask registers, it is quicker to look up a vector that raises the other lanes.
    alignas(32) static constexpr auto floors = [] {
      std::array<double, lanes << lanes> table{};
      for (int entry = 0; entry < lanes << lanes; ++entry) {
        table[entry] = (((entry / lanes) >> (entry % lanes)) & 1) != 0 ? 0 : wall;
      }
      return table;
    }();
    return hn::Min(best, hn::Max(offer, hn::Load(doubles, &floors[bits % (1U << lanes) * lanes])));
  }
}

HWY_INLINE unsigned bits_of(hn::Mask<Doubles> mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(doubles, mask, bits);
  return bits[0];
}

}  // namespace gridpath::HWY_NAMESPACE::tiles
HWY_AFTER_NAMESPACE();
