#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gridpath/bench/settings.hpp"
#include "gridpath/formats/scenario.hpp"

namespace gridpath {

/// What the passes have shown about one query.
struct Trial {
  Claim claim;
  Counters counters;
  std::uint64_t path_hash = 0;
  Fault path_fault;
};

/// One algorithm, prepared for one map, running passes over that map's rows.
class Contender {
 public:
  Contender(const Index& index, StepRules rules, std::span<const ScenarioRow> rows,
            const BenchSettings& settings);

  /// Asks each query once and checks its path. Now and then, and last with all rows, it calls
  /// `on_progress` on the calling thread with the number of leading rows that are done.
  /// Returns the sum of the queries' times.
  Nanoseconds run_pass(const std::function<void(std::size_t rows_done)>& on_progress);

  [[nodiscard]] const Trial& trial(std::size_t row) const { return trials_[row]; }
  /// After the row's last pass.
  [[nodiscard]] Nanoseconds median_time(std::size_t row) const;

 private:
  /// On a cache line of its own.
  struct alignas(64) Worker {
    std::unique_ptr<Solver> solver;
    Path turns;
    Nanoseconds time = 0;
  };

  void run_query(std::size_t row, Worker& worker);

  StepRules rules_;
  std::span<const ScenarioRow> rows_;
  const BenchSettings* settings_;
  std::vector<Worker> workers_;
  std::vector<Trial> trials_;
  std::vector<Nanoseconds> times_;
  std::size_t pass_ = 0;
};

}  // namespace gridpath
