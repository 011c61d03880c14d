#include "grid/bit_matrix.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace gridpath {
namespace {

using Word = BitMatrix::Word;
using Block = std::array<Word, BitMatrix::word_bits>;

static_assert(std::endian::native == std::endian::little, "bytes are read as words");

/// Packs up to 64 flags into a word. One multiplication gathers the low bits of 8 bytes.
Word pack_flags(std::span<const std::uint8_t> flags) {
  std::array<Word, 8> groups{};
  std::memcpy(groups.data(), flags.data(), flags.size());
  Word word = 0;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    word |= ((groups[group] * 0x0102040810204080) >> 56) << (8 * group);
  }
  return word;
}

/// Transposes 64 by 64 bits, by swapping the off-diagonal quarters of ever smaller squares.
void transpose(Block& block) {
  Word mask = 0xffffffff;
  for (std::size_t half = 32; half > 0; half /= 2, mask ^= mask << half) {
    for (std::size_t square = 0; square < block.size(); square += 2 * half) {
      for (std::size_t upper = square; upper < square + half; ++upper) {
        const Word difference = ((block[upper] >> half) ^ block[upper + half]) & mask;
        block[upper] ^= difference << half;
        block[upper + half] ^= difference;
      }
    }
  }
}

}  // namespace

BitMatrix::BitMatrix(Extent extent)
    : extent_(extent),
      words_per_row_((extent.width / word_bits) + 1),
      words_(words_per_row_ * (extent.height + 2)) {}

BitMatrix::BitMatrix(Extent extent, std::span<const std::uint8_t> flags) : BitMatrix(extent) {
  for (int y = 0; y < extent.height; ++y) {
    for (int x = 0; x < extent.width; x += word_bits) {
      row(y)[x / word_bits] =
          pack_flags(flags.subspan(extent.index_of({x, y}), std::min(word_bits, extent.width - x)));
    }
  }
}

BitMatrix BitMatrix::rotated() const {
  const auto [width, height] = extent_;
  BitMatrix result({height, width});
  for (int from_bottom = 0; from_bottom < height; from_bottom += word_bits) {
    for (int x = 0; x < width; x += word_bits) {
      Block block{};
      for (int i = 0; i < std::min(word_bits, height - from_bottom); ++i) {
        block[i] = row(height - 1 - from_bottom - i)[x / word_bits];
      }
      transpose(block);
      for (int i = 0; i < std::min(word_bits, width - x); ++i) {
        result.row(x + i)[from_bottom / word_bits] = block[i];
      }
    }
  }
  return result;
}

}  // namespace gridpath
