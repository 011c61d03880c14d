#pragma once

#include <climits>
#include <filesystem>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/shards.hpp"
#include "bench/timed_query.hpp"
#include "formats/read_options.hpp"

namespace gridpath {

/// Where the costs come from that answers are held to.
enum class ReferenceSource : std::uint8_t { automatic, file, compute, none };

constexpr auto names_of(ReferenceSource) {
  return std::to_array<std::string_view>({"auto", "file", "compute", "none"});
}

struct BucketRange {
  int first = INT_MIN;
  int last = INT_MAX;
};

struct BenchSettings {
  /// Scenario files, and folders to search for them.
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path maps_folder;
  ReadOptions read;
  Rules rules;
  std::vector<AlgorithmChoice> choices;
  std::filesystem::path cache;
  QuerySettings query;
  std::size_t every = 1;
  BucketRange buckets;
  Shard shard;
  std::size_t repeat = 1;
  std::size_t threads = 1;
  ReferenceSource reference = ReferenceSource::automatic;

  /// Fills `choices`, once `rules` and `query` are set.
  void choose(std::span<const std::string> algorithms, Spelling spell);
};

}  // namespace gridpath
