#pragma once

#include <cstdint>
#include <map>

namespace gridpath {

/// One of `count` parts of a run, numbered from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  friend bool operator==(Shard, Shard) = default;
};

/// Deals maps out to shards, the heaviest first and each to the shard that has the least so far.
/// Maps are known by their hash, so every machine deals alike. Returns each map's shard.
std::map<std::uint64_t, std::size_t> deal_maps(const std::map<std::uint64_t, double>& work_by_map,
                                               std::size_t shards);

}  // namespace gridpath
