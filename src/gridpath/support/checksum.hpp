#pragma once

#include <cstdint>
#include <memory>

struct XXH3_state_s;  // NOLINT(readability-identifier-naming): xxHash's name.

namespace gridpath {

/// A running XXH3 hash.
class Checksum {
 public:
  Checksum();
  void add(const void* data, std::size_t size);
  [[nodiscard]] std::uint64_t value() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace gridpath
