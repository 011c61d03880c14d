#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace gridpath {

struct PageRelease {
  std::size_t bytes = 0;
  /// How far into its first page the memory begins.
  std::size_t lead = 0;
  void operator()(void* pages) const;
};

using Pages = std::unique_ptr<void, PageRelease>;

/// Zeroed memory straight from the system. Throws `std::bad_alloc`.
[[nodiscard]] Pages map_pages(std::size_t bytes);

/// The same, to be shared with the processes that are forked from now on.
[[nodiscard]] Pages map_shared_pages(std::size_t bytes);

/// Part of an open file, to be read only. Throws `std::bad_alloc`.
[[nodiscard]] Pages map_file(int descriptor, std::size_t offset, std::size_t bytes);

/// A fixed array for tables with an entry a cell. It starts as zeros, takes up memory only where
/// it is touched, and asks for huge pages, since searches hop between distant rows.
template <class T>
class PageArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  PageArray() = default;
  explicit PageArray(std::size_t size) : pages_(map_pages(size * sizeof(T))), size_(size) {}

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

  void reset_to_zero() { *this = PageArray(size_); }

 private:
  Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace gridpath
