#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "support/clock.hpp"

namespace gridpath {

enum class PathOutput : std::uint8_t { cells, turns, directions, none };

constexpr auto names_of(PathOutput) {
  return std::to_array<std::string_view>({"cells", "turns", "directions", "none"});
}

/// Returns the form to ask of the solver. `directions` output is derived from the turning points.
[[nodiscard]] constexpr PathForm form_of(PathOutput output) {
  return output == PathOutput::cells ? PathForm::cells : PathForm::turns;
}

/// A shard is part `number`, from 1, of a benchmark that is split into `count` separate runs.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  friend bool operator==(Shard, Shard) = default;
};

enum class Verdict : std::uint8_t {
  ok,
  wrong,          ///< The algorithm broke its promise.
  bad_reference,  ///< The answer is right and the scenario's cost is not.
};

constexpr auto names_of(Verdict) {
  return std::to_array<std::string_view>({"ok", "wrong", "bad_reference"});
}

/// The first record of a result file says what ran, on which machine and with which settings.
struct RunRecord {
  std::string version;
  std::string compiler;
  std::string cpu;
  std::string vector_level;
  std::string command;
  /// A record holds no heights or links, so these rules point to none.
  Rules rules;
  ArrayHashes hashes;
  PathOutput path = PathOutput::cells;
  std::size_t repeat = 1;
  std::size_t threads = 1;
  /// These are the algorithms as the user typed them.
  std::vector<std::string> algorithms;
  /// These command-line words give `solve` the same settings as the run had.
  std::vector<std::string> solve_options;
  std::string reference;
  Shard shard;
  std::uint64_t plan_hash = 0;
};

/// Returns a description of the processor and compiler, on which a run's times depend.
inline std::string machine_of(const RunRecord& run) {
  return run.cpu + " (" + run.vector_level + ", " + run.compiler + ")";
}

/// These names say which scenario, map and algorithm a record is about.
struct BenchCase {
  std::string scenario;
  std::string family;
  std::string map;
  std::string algorithm;

  friend auto operator<=>(const BenchCase&, const BenchCase&) = default;
};

struct PrepareRecord {
  BenchCase bench_case;
  std::string resolved;
  /// This is the time spent preprocessing the map. It is absent if another program did not give it.
  std::optional<Nanoseconds> prepare_ns = 0;
  std::optional<std::size_t> index_bytes;
  bool cached = false;
  std::uint64_t map_hash = 0;
  std::string map_path;
  /// This is the algorithm as typed, without its `name=` label. It is empty for another program.
  std::string choice;
};

struct QueryRecord {
  BenchCase bench_case;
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
  /// This is the query's time. It is absent if another program answered and gave no time.
  std::optional<Nanoseconds> time_ns = 0;
  std::optional<std::uint64_t> path_hash;
  /// True if the reference cost is the one listed in the scenario, and so may be rounded.
  bool reference_listed = false;
  /// In a dynamic scenario, this is the time spent updating the index since the previous query.
  std::optional<Nanoseconds> update_ns;
  std::string reason;
  /// For a path at any angle, this is the cost of the shortest such path between its ends.
  std::optional<double> any_angle_reference;

  /// True if the answer has a path that is not wrong, or rightly says that there is none.
  [[nodiscard]] bool is_solved() const {
    return status == Status::found ? verdict != Verdict::wrong
                                   : verdict == Verdict::ok && status != Status::gave_up;
  }
  [[nodiscard]] Nanoseconds total_ns() const { return time_ns.value_or(0) + update_ns.value_or(0); }
};

struct PassRecord {
  BenchCase bench_case;
  std::size_t pass = 0;
  std::size_t queries = 0;
  Nanoseconds time_ns = 0;
  /// This is the part of `time_ns` in which the machine ran something else.
  Nanoseconds lost_ns = 0;

  [[nodiscard]] Nanoseconds cpu_ns() const { return time_ns - lost_ns; }
};

struct SkippedRecord {
  BenchCase bench_case;
  std::string reason;
};

/// This is the result of one MAPF planner on a scenario's first `agents` agents. The costs are set
/// only if each agent has one goal and the instance is solved, and another solver may give no
/// times.
struct InstanceRecord {
  BenchCase bench_case;
  std::size_t agents = 0;
  bool is_solved = false;
  std::optional<double> sum_of_costs;
  std::optional<double> lower_bound;
  std::optional<int> makespan;
  std::optional<Nanoseconds> first_solution_ns;
  std::optional<Nanoseconds> time_ns;
  Verdict verdict = Verdict::ok;
  std::string reason;
  /// These four are set only for a lifelong run.
  std::optional<int> ticks;
  std::optional<std::size_t> tasks_done;
  std::optional<Nanoseconds> mean_tick_ns;
  std::optional<Nanoseconds> worst_tick_ns;

  [[nodiscard]] std::optional<double> throughput() const {
    return tasks_done
               ? std::optional(static_cast<double>(*tasks_done) / std::max(ticks.value_or(1), 1))
               : std::nullopt;
  }
  /// Two records with the same key are about the same run.
  using Key = std::tuple<BenchCase, std::size_t, std::optional<int>>;
  [[nodiscard]] Key key() const { return {bench_case, agents, ticks}; }
};

struct EndRecord;
using Record = std::variant<RunRecord, PrepareRecord, QueryRecord, PassRecord, SkippedRecord,
                            InstanceRecord, EndRecord>;

/// This record is written last, so that a truncated file can be told from a complete one.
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
