#include "files/checksum.hpp"

#include <xxhash.h>

#include <new>

namespace gridpath {

Checksum::Checksum(std::uint64_t seed) : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) {
    throw std::bad_alloc();
  }
  XXH3_64bits_reset_withSeed(state_.get(), seed);
}

void Checksum::add(const void* data, std::size_t size) {
  XXH3_64bits_update(state_.get(), data, size);
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(state_.get()); }

std::uint64_t hash_of(const Grid& grid) {
  const std::vector<std::uint8_t> flags = grid.costs().free_flags();
  const std::uint64_t walls = XXH3_64bits_withSeed(flags.data(), flags.size(), grid.width());
  if (!grid.has_costs()) {
    return walls;
  }
  Checksum costs(walls);
  for (int y = 0; y < grid.height(); ++y) {
    costs.add(grid.row(y).data(), grid.width() * sizeof(double));
  }
  return costs.value();
}

}  // namespace gridpath
