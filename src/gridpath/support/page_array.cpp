#include "gridpath/support/page_array.hpp"

#include <sys/mman.h>

#include <new>

namespace gridpath {

void PageRelease::operator()(void* pages) const { munmap(pages, bytes); }

Pages map_pages(std::size_t bytes) {
  if (bytes == 0) {
    return {};
  }
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {
    throw std::bad_alloc();
  }
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, PageRelease{bytes}};
}

}  // namespace gridpath
