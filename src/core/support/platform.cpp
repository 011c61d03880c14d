#include "support/platform.hpp"

#include <cstdint>
#include <cstdlib>

#include "support/vector_level.hpp"

#ifdef __linux__
#include <sys/auxv.h>
#include <sys/mman.h>
#endif

namespace gridpath {

#ifdef __linux__
// Searches hop between distant rows, so they gain from huge pages.
void* allocate_pages(std::size_t bytes, bool is_sparse) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {
    return nullptr;
  }
  madvise(pages, bytes, is_sparse ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
  return pages;
}

void free_pages(void* pages, std::size_t bytes) { munmap(pages, bytes); }
#else
// Vector code needs a stricter alignment than `calloc` has. The byte before the pages says how far
// they lie from the start of the allocation.
void* allocate_pages(std::size_t bytes, bool) {
  constexpr std::size_t alignment = 64;
  auto* const start = static_cast<unsigned char*>(std::calloc((bytes / alignment) + 2, alignment));
  if (start == nullptr) {
    return nullptr;
  }
  const std::size_t offset = alignment - (reinterpret_cast<std::uintptr_t>(start) % alignment);
  start[offset - 1] = static_cast<unsigned char>(offset);
  return start + offset;
}

void free_pages(void* pages, std::size_t) {
  auto* const bytes = static_cast<unsigned char*>(pages);
  std::free(bytes - bytes[-1]);
}
#endif

VectorLevel best_vector_level() {
  // Windows gets the baseline: GCC does not align the stack for AVX there, and Clang may lack the
  // library behind these built-in functions.
#if defined(__x86_64__) && !defined(_WIN32)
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
#elif defined(__aarch64__) && defined(HWCAP_SVE)
  if ((getauxval(AT_HWCAP) & HWCAP_SVE) != 0) {
    return VectorLevel::sve;
  }
#endif
  return VectorLevel::baseline;
}

}  // namespace gridpath
