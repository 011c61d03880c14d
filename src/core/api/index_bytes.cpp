#include "api/index_bytes.hpp"

#include <cstring>

#include "search/index_file.hpp"

namespace gridpath {
namespace {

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
  store_index(index, choice.index_key(grid), writer);
  return std::move(writer.bytes);
}

std::optional<Prepared> load_index_bytes(const AlgorithmChoice& choice, const Grid& grid,
                                         std::span<const std::byte> bytes) {
  const std::string key = choice.index_key(grid);
  if (BytesReader(bytes).read_head().format < index_format) {
    return std::nullopt;
  }
  BytesReader reader(bytes);
  return choice.load(grid, key, reader);
}

}  // namespace gridpath
