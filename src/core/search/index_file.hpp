#pragma once

#include <cstdint>
#include <string_view>

#include "support/page_array.hpp"

namespace gridpath {

/// Writes an index as a list of arrays, to wherever a derived class puts bytes. docs/formats.md has
/// the layout.
class IndexWriter {
 public:
  virtual ~IndexWriter() = default;

  /// `subject` says what the index was built from.
  void write_head(std::uint64_t version, std::string_view subject);
  template <class T>
  void write(const PageArray<T>& array) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would be stored");
    write_number(array.bytes());
    write_bytes(array.data(), array.bytes());
  }
  void write_number(std::uint64_t number) { write_bytes(&number, sizeof number); }

 private:
  virtual void write_bytes(const void* data, std::size_t size) = 0;
};

/// Reads the arrays back in their order. Every fault is an `Error`. What was read is not to be
/// used, even to find other data, until `finish` has returned.
class IndexReader {
 public:
  explicit IndexReader(std::uint64_t size) : bytes_left_(size) {}
  virtual ~IndexReader() = default;

  void read_head(std::uint64_t version, std::string_view subject);
  template <class T>
  [[nodiscard]] PageArray<T> read() {
    const std::size_t size = take_section(sizeof(T));
    return {copy_pages(size), size / sizeof(T)};
  }
  /// Like `read`, but the array may stay in a file. That saves the copy, and gives up huge pages.
  template <class T>
  [[nodiscard]] PageArray<T> map() {
    const std::size_t size = take_section(sizeof(T));
    return {map_pages(size), size / sizeof(T)};
  }
  [[nodiscard]] std::uint64_t read_number();
  /// `checksum` is that of all that has been read.
  void finish(std::uint64_t checksum);

 private:
  // These get no more than there is.
  virtual void read_bytes(void* data, std::size_t size) = 0;
  [[nodiscard]] virtual Pages map_pages(std::size_t size) { return copy_pages(size); }

  [[nodiscard]] Pages copy_pages(std::size_t size);
  [[nodiscard]] std::size_t take_section(std::size_t element_size);
  void take(std::uint64_t size);

  std::uint64_t bytes_left_;
};

}  // namespace gridpath
