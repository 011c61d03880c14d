#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "gridpath/support/checksum.hpp"
#include "gridpath/support/output_file.hpp"
#include "gridpath/support/page_array.hpp"

namespace gridpath {

/// Writes an index as a list of arrays. docs/formats.md has the layout.
class IndexWriter {
 public:
  /// `subject` says what the index was built from. The file appears only at `finish`.
  IndexWriter(const std::filesystem::path& path, std::string_view subject);

  template <class T>
  void write(const PageArray<T>& array) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would be stored");
    write_section(array.data(), array.bytes());
  }
  void write_number(std::uint64_t number);
  void finish();

 private:
  void write_section(const void* data, std::size_t size);
  void write_bytes(const void* data, std::size_t size);

  OutputFile file_;
  Checksum checksum_;
};

/// Reads the arrays back in their order. Every fault of the file is an `Error`. What was read is
/// not to be used, even to find other data, until `finish` has returned.
class IndexReader {
 public:
  IndexReader(const std::filesystem::path& path, std::string_view subject);

  template <class T>
  [[nodiscard]] PageArray<T> read() {
    PageArray<T> array(read_section_size(sizeof(T)) / sizeof(T));
    read_bytes(array.data(), array.bytes());
    return array;
  }
  /// Like `read`, but the array stays in the file. That saves the copy, and gives up huge pages.
  template <class T>
  [[nodiscard]] PageArray<T> map() {
    const std::size_t size = read_section_size(sizeof(T));
    return {map_bytes(size), size / sizeof(T)};
  }

  [[nodiscard]] std::uint64_t read_number();
  void finish();

 private:
  [[nodiscard]] std::size_t read_section_size(std::size_t element_size);
  void read_bytes(void* data, std::size_t size);
  [[nodiscard]] Pages map_bytes(std::size_t size);
  void require(bool condition, std::string_view fault) const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::size_t bytes_left_ = 0;
  Checksum checksum_;
};

}  // namespace gridpath
