#include "search/widest_gap.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/widest_gap.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

std::int32_t find_widest_gap(const std::int32_t* one, const std::int32_t* other,
                             std::size_t count) {
  const hn::CappedTag<std::int32_t, gap_block> tag;
  auto widest = hn::Zero(tag);
  for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
    widest = hn::Max(widest, hn::Sub(hn::LoadU(tag, one + first), hn::LoadU(tag, other + first)));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, widest));
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
gridpath::WidestGap* gridpath::widest_gap() { return GRIDPATH_VECTORIZED(find_widest_gap); }
#endif
