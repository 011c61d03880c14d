#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "support/page_array.hpp"

namespace gridpath {

/// This is the version of the format of cached indexes and of `Pathfinder::save_index`.
inline constexpr std::uint64_t index_format = 3;

struct IndexHead {
  std::uint64_t format;
  /// The key names the algorithm, the map and the rules that the index was built from.
  std::string key;
};

/// Returns `hash` with one word mixed into it. Different words give different results.
[[nodiscard]] std::uint64_t mix_word(std::uint64_t hash, std::uint64_t word);

/// Returns `hash` with some bytes mixed into it. A change to any one word changes the result.
[[nodiscard]] std::uint64_t hash_bytes(std::uint64_t hash, const void* data, std::size_t size);

/// Throws the `Error` for an index that was built from something else, unless `matches` is true.
void require_matching_key(bool matches);

/// Throws an `Error` unless `bytes`, a whole index of format 2, end with their own checksum.
void require_format2_checksum(std::span<const std::byte> bytes);

/// Writes an index as a list of arrays, to wherever a derived class puts bytes. docs/formats.md has
/// the layout.
class IndexWriter {
 public:
  virtual ~IndexWriter() = default;

  /// Writes the header, with a `key` that names the index's algorithm, map and rules.
  void write_head(std::string_view key);
  template <class T>
  void write(const PageArray<T>& array) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would be stored");
    write_number(array.bytes());
    write_hashed(array.data(), array.bytes());
  }
  void write_number(std::uint64_t number) { write_hashed(&number, sizeof number); }
  /// Ends the index with the checksum of all that has been written.
  void finish() { write_number(checksum_); }

 private:
  virtual void write_bytes(const void* data, std::size_t size) = 0;
  void write_hashed(const void* data, std::size_t size);

  std::uint64_t checksum_ = 0;
};

/// Reads an index's arrays in the order of writing, and throws an `Error` for any fault. The caller
/// must not use what it has read, even to find other data, until `finish` has returned.
class IndexReader {
 public:
  explicit IndexReader(std::uint64_t size) : bytes_left_(size) {}
  virtual ~IndexReader() = default;

  /// Reads the header. Throws an `Error` unless its format is from `oldest` to the current one.
  [[nodiscard]] IndexHead read_head(std::uint64_t oldest = index_format);
  template <class T>
  [[nodiscard]] PageArray<T> read() {
    const std::size_t size = take_section(sizeof(T));
    return {hashed(copy_pages(size), size), size / sizeof(T)};
  }
  /// Returns the next array, memory-mapped from the file if possible. That saves the copy that
  /// `read` makes, but the array cannot use the system's huge memory pages.
  template <class T>
  [[nodiscard]] PageArray<T> map() {
    const std::size_t size = take_section(sizeof(T));
    return {hashed(map_pages(size), size), size / sizeof(T)};
  }
  [[nodiscard]] std::uint64_t read_number();
  /// Throws an `Error` unless the index ends here, with the checksum of all that has been read.
  void finish();

 private:
  // Neither `read_bytes` nor `map_pages` is ever asked for more bytes than are left.
  virtual void read_bytes(void* data, std::size_t size) = 0;
  [[nodiscard]] virtual Pages map_pages(std::size_t size) { return copy_pages(size); }

  [[nodiscard]] Pages copy_pages(std::size_t size);
  [[nodiscard]] Pages hashed(Pages pages, std::size_t size);
  [[nodiscard]] std::size_t take_section(std::size_t element_size);
  void take(std::uint64_t size);

  std::uint64_t bytes_left_;
  std::uint64_t checksum_ = 0;
};

}  // namespace gridpath
