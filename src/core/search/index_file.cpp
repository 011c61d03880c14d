#include "search/index_file.hpp"

#include <array>
#include <bit>
#include <string>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr auto magic =
    std::bit_cast<std::uint64_t>(std::array{'g', 'r', 'i', 'd', 'p', 'a', 't', 'h'});
constexpr std::string_view cut_short = "the index is cut short or damaged";

/// Keeps the array that follows aligned.
std::string padded(std::string_view subject) {
  return std::string(subject).append((8 - (subject.size() % 8)) % 8, ' ');
}

void require_of_index(bool condition, std::string_view fault) {
  if (!condition) {
    throw Error(std::string(fault), ErrorKind::bad_index);
  }
}

}  // namespace

void IndexWriter::write_head(std::uint64_t version, std::string_view subject) {
  write_number(magic);
  write_number(version);
  write(PageArray<char>(padded(subject)));
}

void IndexReader::read_head(std::uint64_t version, std::string_view subject) {
  require_of_index(read_number() == magic, "this is not a gridpath index");
  const std::uint64_t stored_version = read_number();
  require_of_index(stored_version == version,
                   concat("the index has format version ", stored_version, ", not ", version));
  const PageArray<char> stored = read<char>();
  require_of_index(std::string_view(stored.data(), stored.size()) == padded(subject),
                   "the index is for another map, other rules or other parameters");
}

std::uint64_t IndexReader::read_number() {
  std::uint64_t number = 0;
  take(sizeof number);
  read_bytes(&number, sizeof number);
  return number;
}

void IndexReader::finish(std::uint64_t checksum) {
  require_of_index(read_number() == checksum && bytes_left_ == 0, "the index is damaged");
}

Pages IndexReader::copy_pages(std::size_t size) {
  Pages pages = make_pages(size, 1);
  if (size > 0) {
    read_bytes(pages.get(), size);
  }
  return pages;
}

std::size_t IndexReader::take_section(std::size_t element_size) {
  const std::uint64_t size = read_number();
  require_of_index(size % element_size == 0, cut_short);
  take(size);
  return static_cast<std::size_t>(size);
}

void IndexReader::take(std::uint64_t size) {
  require_of_index(size <= bytes_left_, cut_short);
  bytes_left_ -= size;
}

}  // namespace gridpath
