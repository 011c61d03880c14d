#include "testing/allocations.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

struct HeapUse {
  bool is_measured = false;
  std::ptrdiff_t now = 0;
  std::ptrdiff_t peak = 0;
};

thread_local std::size_t allocations = 0;
thread_local HeapUse heap_use;

void note_block(void* memory, int sign) {
  if (heap_use.is_measured && memory != nullptr) {
#ifdef __APPLE__
    heap_use.now += sign * static_cast<std::ptrdiff_t>(malloc_size(memory));
#else
    heap_use.now += sign * static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
#endif
    heap_use.peak = std::max(heap_use.peak, heap_use.now);
  }
}

void release(void* memory) {
  note_block(memory, -1);
  std::free(memory);
}

}  // namespace

std::size_t gridpath::allocation_count() { return allocations; }

std::size_t gridpath::peak_heap_bytes(const std::function<void()>& action) {
  heap_use = {.is_measured = true};
  action();
  heap_use.is_measured = false;
  return static_cast<std::size_t>(heap_use.peak);
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  void* const memory = std::malloc(std::max<std::size_t>(size, 1));
  note_block(memory, 1);
  return memory;
}

void* operator new(std::size_t size) {
  if (void* const memory = operator new(size, std::nothrow)) {
    return memory;
  }
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, const std::nothrow_t&) noexcept { release(memory); }
