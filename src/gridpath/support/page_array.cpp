#include "gridpath/support/page_array.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace gridpath {

void PageRelease::operator()(void* pages) const {
  munmap(static_cast<char*>(pages) - lead, lead + bytes);
}

Pages map_file(int descriptor, std::size_t offset, std::size_t bytes) {
  const std::size_t lead = offset % static_cast<std::size_t>(getpagesize());
  void* const pages = mmap(nullptr, lead + bytes, PROT_READ, MAP_PRIVATE, descriptor,
                           static_cast<off_t>(offset - lead));
  if (pages == MAP_FAILED) {
    throw std::bad_alloc();
  }
  return {static_cast<char*>(pages) + lead, PageRelease{bytes, lead}};
}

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
