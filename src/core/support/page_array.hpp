#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

#include "support/platform.hpp"

namespace gridpath {

struct PageRelease {
  std::size_t bytes = 0;
  void (*release)(void* pages, std::size_t bytes) = free_pages;

  void operator()(void* pages) const { release(pages, bytes); }
};

using Pages = std::unique_ptr<void, PageRelease>;

[[nodiscard]] inline Pages make_pages(std::size_t count, std::size_t size, bool is_sparse = false) {
  const bool fits = count <= std::numeric_limits<std::size_t>::max() / size;
  Pages pages(count > 0 && fits ? allocate_pages(count * size, is_sparse) : nullptr,
              {count * size});
  if (count > 0 && !pages) {
    throw std::bad_alloc();
  }
  return pages;
}

/// This array of fixed size serves tables with an entry for each cell. It starts as zeros, and
/// takes up memory only where it is touched.
template <class T>
class PageArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  PageArray() = default;
  explicit PageArray(std::size_t size) : pages_(make_pages(size, sizeof(T))), size_(size) {}
  /// Returns an array of which only scattered entries will be touched, such as those along paths.
  [[nodiscard]] static PageArray sparse(std::size_t size) {
    return {make_pages(size, sizeof(T), true), size};
  }

  PageArray(Pages pages, std::size_t size) : pages_(std::move(pages)), size_(size) {}
  explicit PageArray(std::span<const T> values) : PageArray(values.size()) {
    std::ranges::copy(values, data());
  }

  [[nodiscard]] T* data() { return static_cast<T*>(pages_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.get()); }
  [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  /// Shortens an array that was made with room to spare. The memory is not released.
  void truncate(std::size_t size) { size_ = size; }

  void reset_to_zero() { *this = PageArray(size_); }

 private:
  Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace gridpath
