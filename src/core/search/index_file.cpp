#include "search/index_file.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr auto magic =
    std::bit_cast<std::uint64_t>(std::array{'g', 'r', 'i', 'd', 'p', 'a', 't', 'h'});
constexpr std::string_view cut_short = "the index is cut short or damaged";
constexpr std::string_view damaged = "the index is damaged";

/// Returns the key padded with spaces to a multiple of 8 bytes, which keeps the next array aligned.
std::string padded(std::string_view key) {
  return std::string(key).append((8 - (key.size() % 8)) % 8, ' ');
}

void require_of_index(bool condition, std::string_view fault) {
  if (!condition) {
    throw Error(std::string(fault), ErrorKind::bad_index);
  }
}

}  // namespace

std::uint64_t mix_word(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
}

std::uint64_t hash_bytes(std::uint64_t hash, const void* data, std::size_t size) {
  // Eight separate hashes each take every eighth word, so the processor can work on all at once.
  std::array<std::uint64_t, 8> lanes{};
  std::span rest(static_cast<const std::byte*>(data), size);
  for (; rest.size() >= sizeof lanes; rest = rest.subspan(sizeof lanes)) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      std::uint64_t word = 0;
      std::memcpy(&word, &rest[lane * sizeof word], sizeof word);
      lanes[lane] = mix_word(lanes[lane], word);
    }
  }
  for (const std::uint64_t lane : lanes) {
    hash = mix_word(hash, lane);
  }
  for (const std::byte last : rest) {
    hash = mix_word(hash, static_cast<std::uint64_t>(last));
  }
  return mix_word(hash, size);
}

void require_matching_key(bool matches) {
  require_of_index(matches, "the index is for another map, other rules or other parameters");
}

void require_format2_checksum(std::span<const std::byte> bytes) {
  std::uint64_t word = 0;
  require_of_index(bytes.size() >= sizeof word, cut_short);
  std::span rest = bytes.first(bytes.size() - sizeof word);
  std::uint64_t hash = rest.size();
  for (; rest.size() >= sizeof word; rest = rest.subspan(sizeof word)) {
    std::memcpy(&word, rest.data(), sizeof word);
    hash = mix_word(hash, word);
  }
  for (const std::byte last : rest) {
    hash = mix_word(hash, static_cast<std::uint64_t>(last));
  }
  require_of_index(std::memcmp(&hash, bytes.last(sizeof hash).data(), sizeof hash) == 0, damaged);
}

void IndexWriter::write_head(std::string_view key) {
  write_number(magic);
  write_number(index_format);
  write(PageArray<char>(padded(key)));
}

void IndexWriter::write_hashed(const void* data, std::size_t size) {
  checksum_ = hash_bytes(checksum_, data, size);
  write_bytes(data, size);
}

IndexHead IndexReader::read_head(std::uint64_t oldest) {
  require_of_index(read_number() == magic, "this is not a gridpath index");
  const std::uint64_t format = read_number();
  require_of_index(format >= oldest && format <= index_format,
                   concat("the index has format version ", format, ", not ", index_format));
  const PageArray<char> key = read<char>();
  return {format, std::string(trim({key.data(), key.size()}))};
}

std::uint64_t IndexReader::read_number() {
  std::uint64_t number = 0;
  take(sizeof number);
  read_bytes(&number, sizeof number);
  checksum_ = hash_bytes(checksum_, &number, sizeof number);
  return number;
}

void IndexReader::finish() {
  const std::uint64_t expected = checksum_;
  require_of_index(read_number() == expected && bytes_left_ == 0, damaged);
}

Pages IndexReader::hashed(Pages pages, std::size_t size) {
  checksum_ = hash_bytes(checksum_, pages.get(), size);
  return pages;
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
