#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench/path_output.hpp"
#include "bench/shards.hpp"
#include "grid/outcome.hpp"
#include "grid/rules.hpp"
#include "support/clock.hpp"

namespace gridpath {

enum class Verdict : std::uint8_t {
  ok,
  wrong,          ///< The algorithm broke its promise.
  bad_reference,  ///< The answer is right and the scenario's cost is not.
};

constexpr auto names_of(Verdict) {
  return std::to_array<std::string_view>({"ok", "wrong", "bad_reference"});
}

/// What ran, on what, and with which settings.
struct RunRecord {
  std::string version;
  std::string compiler;
  std::string cpu;
  std::string vector_level;
  std::string command;
  Rules rules;
  PathOutput path = PathOutput::cells;
  std::size_t repeat = 1;
  std::size_t threads = 1;
  /// As typed.
  std::vector<std::string> algorithms;
  /// The words that give `solve` the same settings.
  std::vector<std::string> solve_options;
  std::string reference;
  Shard shard;
  std::uint64_t plan_hash = 0;
};

/// What a run's times depend on, apart from its settings.
inline std::string machine_of(const RunRecord& run) {
  return run.cpu + " (" + run.vector_level + ", " + run.compiler + ")";
}

/// The scenario, map and algorithm that a record is about.
struct Subject {
  std::string scenario;
  std::string family;
  std::string map;
  std::string algorithm;

  friend auto operator<=>(const Subject&, const Subject&) = default;
};

struct PrepareRecord {
  Subject subject;
  std::string resolved;
  /// Nothing if another program did not tell it.
  std::optional<Nanoseconds> prepare_ns = 0;
  std::optional<std::size_t> index_bytes;
  bool cached = false;
  std::uint64_t map_hash = 0;
  std::string map_path;
  /// The algorithm as typed, which a `name=` hides. Empty for another program's paths.
  std::string choice;
};

struct QueryRecord {
  Subject subject;
  std::size_t id = 0;
  int bucket = 0;
  Query query;
  Status status = Status::no_path;
  std::optional<double> cost;
  std::optional<double> reference;
  Verdict verdict = Verdict::ok;
  std::optional<std::size_t> steps;
  std::optional<std::uint64_t> expanded;
  std::optional<std::uint64_t> generated;
  /// Nothing if another program did not tell it.
  std::optional<Nanoseconds> time_ns = 0;
  std::optional<std::uint64_t> path_hash;
  /// The reference is the scenario's, and so may be rounded.
  bool reference_listed = false;
  /// In a dynamic scenario: the time that the index took to follow the map since the query before.
  std::optional<Nanoseconds> update_ns;
  /// Why the verdict is what it is. An `ok` rarely needs one.
  std::string reason;
  /// For a path at any angle: the shortest in the plane between its ends.
  std::optional<double> any_angle_reference;

  /// It has a path, or has rightly said that there is none.
  [[nodiscard]] bool is_solved() const {
    return status == Status::found ? verdict != Verdict::wrong
                                   : verdict == Verdict::ok && status != Status::gave_up;
  }
  [[nodiscard]] Nanoseconds total_ns() const { return time_ns.value_or(0) + update_ns.value_or(0); }
};

struct PassRecord {
  Subject subject;
  std::size_t pass = 0;
  std::size_t queries = 0;
  Nanoseconds time_ns = 0;
  Nanoseconds yardstick_ns = 0;
  /// The part of `time_ns` in which the machine ran something else.
  Nanoseconds lost_ns = 0;
  /// The mean time of a scrap of arithmetic between its queries, or 0 if that is not known.
  Nanoseconds pulse_ns = 0;
};

struct SkippedRecord {
  Subject subject;
  std::string reason;
};

/// One planner's run on the first rows of a scenario. The figures are there only if it is solved.
struct InstanceRecord {
  Subject subject;
  std::size_t agents = 0;
  bool is_solved = false;
  std::optional<double> sum_of_costs;
  std::optional<double> lower_bound;
  std::optional<int> makespan;
  std::optional<Nanoseconds> first_solution_ns;
  Nanoseconds time_ns = 0;
  Verdict verdict = Verdict::ok;
  std::string reason;
};

struct EndRecord;
using Record = std::variant<RunRecord, PrepareRecord, QueryRecord, PassRecord, SkippedRecord,
                            InstanceRecord, EndRecord>;

/// Written last, so that a cut file can be told from a whole one.
struct EndRecord {
  std::size_t queries = 0;
  std::size_t ok = 0;
  std::size_t wrong = 0;
  std::size_t bad_reference = 0;
  std::size_t skipped = 0;

  void count(const Record& record);
};

inline void EndRecord::count(const Record& record) {
  skipped += std::holds_alternative<SkippedRecord>(record) ? 1 : 0;
  const auto* query = std::get_if<QueryRecord>(&record);
  const auto* instance = std::get_if<InstanceRecord>(&record);
  if (query != nullptr || instance != nullptr) {
    const Verdict verdict = query != nullptr ? query->verdict : instance->verdict;
    ++queries;
    ok += verdict == Verdict::ok ? 1 : 0;
    wrong += verdict == Verdict::wrong ? 1 : 0;
    bad_reference += verdict == Verdict::bad_reference ? 1 : 0;
  }
}

}  // namespace gridpath
