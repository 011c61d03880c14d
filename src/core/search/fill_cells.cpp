#include "search/fill_cells.hpp"

#include <bit>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/fill_cells.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

/// Writes every cell along `turns`. Read as 32-bit integers, a segment's cells are evenly spaced,
/// so they are stored two SIMD vectors at a time. The next segment overwrites any excess.
void fill_cells(PathView turns, Path& cells) {
  const hn::ScalableTag<std::int32_t> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  std::size_t count = 0;
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point offset = Point(turns[leg]) - turns[leg - 1];
    const int length = longer_side(offset);
    const int rise = sign(offset).x + (sign(offset).y * 0x10000);
    auto* const out =
        reinterpret_cast<std::int32_t*>(cells.make_room(count + length + (2 * lanes)) + count);
    const auto stride = hn::Set(tag, rise * lanes);
    auto points = hn::Add(hn::Set(tag, std::bit_cast<std::int32_t>(turns[leg - 1])),
                          hn::Mul(hn::Iota(tag, 0), hn::Set(tag, rise)));
    for (int done = 0; done < length; done += 2 * lanes) {
      hn::StoreU(points, tag, out + done);
      hn::StoreU(hn::Add(points, stride), tag, out + done + lanes);
      points = hn::Add(points, hn::Add(stride, stride));
    }
    count += length;
  }
  cells.set_size(count);
  cells.push_back(turns.back());
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void gridpath::fill_cells(PathView turns, Path& cells) {
  GRIDPATH_VECTORIZED(fill_cells)(turns, cells);
}
#endif
