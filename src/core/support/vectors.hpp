// A file that has named itself in HWY_TARGET_INCLUDE includes this header once for each instruction
// set, so the header has no include guard.

#include "support/vector_level.hpp"

#ifdef GRIDPATH_HIGHWAY
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifdef __aarch64__
#define GRIDPATH_HIGHER_VERSIONS(function) HWY_CHOOSE_SVE(function)
#else
#define GRIDPATH_HIGHER_VERSIONS(function) \
  HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function)
#endif

/// Picks among the versions that Highway has compiled of a function. Highway's own dispatch lives
/// in its shared library, whose timer calibration adds 5 ms to the start of every process.
#define GRIDPATH_VECTORIZED(function)                                \
  ::gridpath::pick_version<decltype(HWY_STATIC_DISPATCH(function))>( \
      {&HWY_STATIC_DISPATCH(function), GRIDPATH_HIGHER_VERSIONS(function)})
/// Does the same for a function that keeps vectors in arrays, and so has no version for SVE, whose
/// vectors have no fixed size.
#ifdef __aarch64__
#define GRIDPATH_VECTORIZED_FIXED(function) (&N_NEON::function)
#else
#define GRIDPATH_VECTORIZED_FIXED(function) GRIDPATH_VECTORIZED(function)
#endif
#define GRIDPATH_ONE_LANE (HWY_TARGET == HWY_SCALAR)
#define GRIDPATH_LANES hwy::HWY_NAMESPACE
#else
#include "support/one_lane.hpp"
#endif
