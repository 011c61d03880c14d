#include "gridpath/support/page_array.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace gridpath {

namespace {

void* map_or_throw(std::size_t bytes, int access, int sharing, int descriptor = -1,
                   std::size_t offset = 0) {
  void* const pages = mmap(nullptr, bytes, access, sharing, descriptor, static_cast<off_t>(offset));
  if (pages == MAP_FAILED) {
    throw std::bad_alloc();
  }
  return pages;
}

}  // namespace

void PageRelease::operator()(void* pages) const {
  munmap(static_cast<char*>(pages) - lead, lead + bytes);
}

Pages map_file(int descriptor, std::size_t offset, std::size_t bytes) {
  const std::size_t lead = offset % static_cast<std::size_t>(getpagesize());
  void* const pages = map_or_throw(lead + bytes, PROT_READ, MAP_PRIVATE, descriptor, offset - lead);
  return {static_cast<char*>(pages) + lead, PageRelease{bytes, lead}};
}

Pages map_pages(std::size_t bytes) {
  if (bytes == 0) {
    return {};
  }
  void* const pages = map_or_throw(bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, PageRelease{bytes}};
}

Pages map_shared_pages(std::size_t bytes) {
  return {map_or_throw(bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS),
          PageRelease{bytes}};
}

}  // namespace gridpath
