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
#include "grid/rules.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// This is a compact `QueryRecord` without its strings, since a result file can hold millions.
class StoredQuery {
 public:
  StoredQuery(const QueryRecord& record, std::size_t map_number);

  [[nodiscard]] std::size_t id() const { return id_; }
  /// Returns the index of the query's map in `Series::maps`.
  [[nodiscard]] std::size_t map() const { return map_; }
  /// Returns the unpacked record, whose `bench_case` and `reason` are empty.
  [[nodiscard]] QueryRecord record() const;

 private:
  /// True if the record's optional field number `figure`, a bit of `present_`, has a value.
  [[nodiscard]] bool has(unsigned figure) const { return ((present_ >> figure) & 1) != 0; }

  double cost_;
  double reference_;
  double any_angle_reference_;
  std::uint64_t steps_;
  std::uint64_t expanded_;
  std::uint64_t generated_;
  std::uint64_t path_hash_;
  /// This is the query's time, or a negative number if none was recorded.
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

/// This holds one algorithm's preprocessing and repeated timings on one map of a scenario.
struct MapResults {
  std::string name;
  /// This describes the map's preprocessing. It is null for results from CSV, which omits that.
  const PrepareRecord* prepare = nullptr;
  std::vector<PassRecord> passes;
};

struct SeriesKey {
  std::string family;
  std::string scenario;
  std::string algorithm;

  friend auto operator<=>(const SeriesKey&, const SeriesKey&) = default;
};

/// A series holds one algorithm's answers to one scenario.
struct Series {
  /// This is the index in `Results::runs` of the benchmark run that gave these answers.
  std::size_t run = 0;
  std::vector<MapResults> maps;
  /// The queries are sorted by id.
  std::deque<StoredQuery> queries;
  /// This maps a query's id to the explanation of its verdict, for the few queries that have one.
  std::map<std::size_t, std::string> reasons;

  [[nodiscard]] const StoredQuery* find(std::size_t id) const;
};

struct StoredRun {
  std::string file;
  /// This describes the run's machine and settings. It is absent for results from CSV.
  std::optional<RunRecord> record;
  bool is_whole = false;
  /// In a file's last run, this says how many fewer answers the file has than its end records
  /// count.
  std::size_t missing = 0;
};

/// This holds the merged records of any number of outputs of `bench`, or of `mapf`.
struct Results {
  std::vector<StoredRun> runs;
  /// These are the algorithms' names, in the order in which they first appear in the files.
  std::vector<std::string> algorithms;
  std::map<SeriesKey, Series> series;
  std::deque<PrepareRecord> prepares;
  std::vector<InstanceRecord> instances;
  /// This counts the answers that were dropped because a later one to the same query replaced them.
  std::size_t repeated = 0;
  /// This counts the answers that a later one to the same query replaced with a different outcome.
  std::size_t conflicting = 0;

  [[nodiscard]] const Series* find(const SeriesKey& key) const;
};

/// Reads and merges result files. Throws an `Error` for any other file, or if there is no answer.
Results load_results(std::span<const std::filesystem::path> files);

/// Returns a phrase such as "missing shard 2/3" for each run of which only some shards are there.
std::vector<std::string> missing_shards(std::span<const StoredRun> runs);

/// Returns the options that decide what a run's times include, such as "--path cells --threads 1".
std::string timing_of(const RunRecord& run);

/// Returns a warning for each gap in the results: cut files, missing shards and repeated queries.
std::vector<std::string> gaps_in(const Results& results);

/// Returns a warning for each of rules, machine and timing options that differs among the runs.
std::vector<std::string> differences_among(std::span<const StoredRun> runs);

/// Returns a run's rules as options, such as "--moves 8 --corners forbid --unit-size 1". Heights
/// are named by their hash.
std::string describe_rules(const RunRecord& run);

}  // namespace gridpath
