#include "bench/shards.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace gridpath {

std::map<std::uint64_t, std::size_t> deal_maps(const std::map<std::uint64_t, double>& work_by_map,
                                               std::size_t shards) {
  std::vector<std::pair<std::uint64_t, double>> maps(work_by_map.begin(), work_by_map.end());
  std::ranges::stable_sort(maps, std::greater{}, [](const auto& map) { return map.second; });
  std::vector<double> loads(std::min(shards, maps.size()));
  std::map<std::uint64_t, std::size_t> shard_of_map;
  for (const auto& [hash, work] : maps) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += work;
    shard_of_map[hash] = lightest - loads.begin() + 1;
  }
  return shard_of_map;
}

}  // namespace gridpath
