#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/records.hpp"
#include "grid/outcome.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// A query record without its subject, in few bytes, since a result file can hold millions.
class StoredQuery {
 public:
  StoredQuery(const QueryRecord& record, std::size_t map_number);

  [[nodiscard]] std::size_t id() const { return id_; }
  /// Its place among the maps of its series.
  [[nodiscard]] std::size_t map() const { return map_; }
  /// With an empty subject.
  [[nodiscard]] QueryRecord record() const;

 private:
  /// A bit for each figure that is there.
  [[nodiscard]] bool has(unsigned figure) const { return ((present_ >> figure) & 1) != 0; }

  double cost_;
  double reference_;
  double any_angle_reference_;
  std::uint64_t steps_;
  std::uint64_t expanded_;
  std::uint64_t generated_;
  std::uint64_t path_hash_;
  /// Negative if there is none.
  Nanoseconds time_;
  Nanoseconds update_;
  std::uint32_t id_;
  std::uint32_t map_;
  int bucket_;
  PackedPoint start_;
  PackedPoint goal_;
  Status status_;
  Verdict verdict_;
  bool reference_listed_;
  std::uint8_t present_ = 0;
};

/// What a series has for one of its maps.
struct MapResults {
  std::string name;
  /// Null for CSV, which has no such records.
  const PrepareRecord* prepare = nullptr;
  std::vector<PassRecord> passes;
};

struct SeriesKey {
  std::string family;
  std::string scenario;
  std::string algorithm;

  friend auto operator<=>(const SeriesKey&, const SeriesKey&) = default;
};

/// One algorithm's answers to one scenario.
struct Series {
  /// Its place in `Results::runs`.
  std::size_t run = 0;
  std::vector<MapResults> maps;
  /// By rising id.
  std::deque<StoredQuery> queries;
  /// By id, for the few queries that have one.
  std::map<std::size_t, std::string> reasons;

  [[nodiscard]] const StoredQuery* find(std::size_t id) const;
};

struct StoredRun {
  std::string file;
  /// Nothing for CSV.
  std::optional<RunRecord> record;
  bool is_whole = false;
};

/// Any number of `bench` outputs, merged.
struct Results {
  std::vector<StoredRun> runs;
  /// In order of first appearance.
  std::vector<std::string> algorithms;
  std::map<SeriesKey, Series> series;
  std::deque<PrepareRecord> prepares;
  /// From `mapf`.
  std::vector<InstanceRecord> instances;
  /// Queries that came more than once. The last of each is kept.
  std::size_t repeated = 0;
  /// How many of the answers that were dropped differ from the next one in more than time.
  std::size_t conflicting = 0;

  [[nodiscard]] const Series* find(const SeriesKey& key) const;
};

/// Throws an `Error` for a file that is not a result, and if there are no queries at all.
Results load_results(std::span<const std::filesystem::path> files);

}  // namespace gridpath
