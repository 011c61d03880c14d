#include "algorithms/astar/landmarks.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/astar/max_difference.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

std::int32_t find_max_difference(const std::int32_t* one, const std::int32_t* other,
                                 std::size_t count) {
  const hn::CappedTag<std::int32_t, difference_block> tag;
  auto largest = hn::Zero(tag);
  for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
    largest = hn::Max(largest, hn::Sub(hn::LoadU(tag, one + first), hn::LoadU(tag, other + first)));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
gridpath::MaxDifference* gridpath::max_difference() {
  return GRIDPATH_VECTORIZED(find_max_difference);
}
#endif
