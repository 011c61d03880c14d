#include "gridpath/support/checksum.hpp"

#include <xxhash.h>

#include <new>

namespace gridpath {

Checksum::Checksum() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) {
    throw std::bad_alloc();
  }
  XXH3_64bits_reset(state_.get());
}

void Checksum::add(const void* data, std::size_t size) {
  XXH3_64bits_update(state_.get(), data, size);
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace gridpath
