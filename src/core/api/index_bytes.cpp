#include "api/index_bytes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "search/index_file.hpp"

namespace gridpath {
namespace {

/// The files of a cache have version 1, whose hashes take a library.
constexpr std::uint64_t bytes_version = 2;

/// Each step can be undone, so a change to any one word changes the hash.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
}

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  std::uint64_t hash = bytes.size();
  for (; bytes.size() >= sizeof hash; bytes = bytes.subspan(sizeof hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = mixed(hash, word);
  }
  for (const std::byte rest : bytes) {
    hash = mixed(hash, static_cast<std::uint64_t>(rest));
  }
  return hash;
}

std::string subject_of(const AlgorithmChoice& choice, const Grid& grid) {
  choice.require(Feature::cache, "a stored index");
  std::uint64_t hash = mixed(0, grid.width());
  for_each_point(grid.extent(), [&](Point cell) {
    hash = mixed(hash, std::bit_cast<std::uint64_t>(grid.cost(cell)));
  });
  return choice.subject(std::to_string(hash));
}

struct BytesWriter final : IndexWriter {
  void write_bytes(const void* data, std::size_t size) override {
    const auto* const first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
  }

  std::vector<std::byte> bytes;
};

struct BytesReader final : IndexReader {
  explicit BytesReader(std::span<const std::byte> bytes) : IndexReader(bytes.size()), rest(bytes) {}

  void read_bytes(void* data, std::size_t size) override {
    std::memcpy(data, rest.data(), size);
    rest = rest.subspan(size);
  }

  std::span<const std::byte> rest;
};

}  // namespace

std::vector<std::byte> save_index_bytes(const AlgorithmChoice& choice, const Grid& grid,
                                        const Index& index) {
  BytesWriter writer;
  writer.write_head(bytes_version, subject_of(choice, grid));
  index.store(writer);
  writer.write_number(checksum_of(writer.bytes));
  return std::move(writer.bytes);
}

bool has_outdated_radius(const AlgorithmChoice& choice, const Grid& grid,
                         std::span<const std::byte> bytes) {
  if (choice.rules().radius == 0) {
    return false;
  }
  constexpr std::string_view renamed = "-to-edge";
  std::string subject = subject_of(choice, grid);
  subject.erase(subject.rfind(renamed), renamed.size());
  BytesWriter head;
  head.write_head(bytes_version, subject);
  return std::ranges::equal(head.bytes, bytes.first(std::min(bytes.size(), head.bytes.size())));
}

Prepared load_index_bytes(const AlgorithmChoice& choice, const Grid& grid,
                          std::span<const std::byte> bytes) {
  BytesReader reader(bytes);
  reader.read_head(bytes_version, subject_of(choice, grid));
  Prepared prepared = choice.load(grid, reader);
  reader.finish(checksum_of(bytes.first(bytes.size() - reader.rest.size())));
  return prepared;
}

}  // namespace gridpath
