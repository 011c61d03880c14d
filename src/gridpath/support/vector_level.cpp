#include "gridpath/support/vector_level.hpp"

namespace gridpath {
namespace {

VectorLevel level_in_use = best_vector_level();

}  // namespace

VectorLevel best_vector_level() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    return VectorLevel::avx512;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma")) {
    return VectorLevel::avx2;
  }
  if (__builtin_cpu_supports("sse4.2")) {
    return VectorLevel::sse4;
  }
#endif
  return VectorLevel::baseline;
}

VectorLevel vector_level() { return level_in_use; }

void set_vector_level(VectorLevel level) { level_in_use = level; }

}  // namespace gridpath
