#pragma once

#include <climits>
#include <filesystem>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/records.hpp"
#include "bench/timed_query.hpp"
#include "formats/common/read_options.hpp"

namespace gridpath {

/// This says where the shortest costs that answers are checked against come from.
enum class ReferenceSource : std::uint8_t { automatic, file, compute, none };

constexpr auto names_of(ReferenceSource) {
  return std::to_array<std::string_view>({"auto", "file", "compute", "none"});
}

struct BucketRange {
  int first = INT_MIN;
  int last = INT_MAX;
};

struct BenchSettings {
  /// The inputs are scenario files, and folders to search for scenario files.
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

  /// Parses `algorithms` into `choices`. `rules` and `query` must be set first.
  void choose(std::span<const std::string> algorithms, Spelling spell) {
    for (const std::string& text : algorithms) {
      AlgorithmChoice& choice = choices.emplace_back(text, rules, spell);
      if (query.smooth) {
        choice.expect_smoothing();
      }
    }
  }
};

}  // namespace gridpath
