#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/records.hpp"
#include "bench/statistics.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// This collects times for percentiles, in bounded memory. Up to 100,000 are kept exactly. Past
/// that they are counted in a histogram, which rounds a percentile by less than 0.05%.
class TimeSample {
 public:
  void add(Nanoseconds time);

  // `median` and `percentile` need at least one time.
  Nanoseconds median();
  /// Returns the least time that `percent` per cent of the times do not exceed.
  Nanoseconds percentile(std::size_t percent);

 private:
  Nanoseconds at_rank(std::size_t rank);

  std::size_t count_ = 0;
  std::vector<Nanoseconds> exact_;
  std::vector<std::size_t> bins_;
};

/// This summarises one algorithm's answers to many queries.
struct SummaryRow {
  std::string algorithm;
  std::size_t queries = 0;
  /// This counts the answers that have a right path, or rightly say that there is none.
  std::size_t solved = 0;
  std::size_t found = 0;
  std::size_t wrong = 0;
  std::size_t bad_reference = 0;
  /// These are the mean and worst of cost over shortest cost, where the shortest cost is known.
  std::optional<double> cost_ratio_mean;
  std::optional<double> cost_ratio_worst;
  /// This is the mean of cost over the cost of the shortest any-angle path.
  std::optional<double> any_angle_ratio_mean;
  std::optional<double> expanded_mean;
  std::optional<Nanoseconds> time_mean_ns;
  std::optional<Nanoseconds> time_median_ns;
  std::optional<Nanoseconds> time_p99_ns;
  /// The preparation time is summed over the maps.
  std::optional<Nanoseconds> prepare_ns;
  /// This is the size of the largest index of any map.
  std::optional<std::size_t> index_bytes;
  /// The time for updating indexes is summed over the queries of dynamic scenarios.
  std::optional<Nanoseconds> update_ns;
  /// The total is the time of all queries and index updates.
  Nanoseconds total_ns = 0;
};

class Totals {
 public:
  void add(const QueryRecord& query);
  void add(const PrepareRecord& prepare);
  SummaryRow finish(const std::string& algorithm);

 private:
  struct Mean {
    double sum = 0;
    std::size_t count = 0;

    void add(double value) {
      sum += value;
      ++count;
    }
    [[nodiscard]] std::optional<double> value() const {
      return count == 0 ? std::nullopt : std::optional(sum / static_cast<double>(count));
    }
  };

  SummaryRow row_;
  Mean cost_ratio_;
  Mean any_angle_ratio_;
  Mean expanded_;
  Mean time_;
  TimeSample times_;
};

/// This adds up records into a row for each algorithm, in order of first appearance.
class Summary {
 public:
  void add(const Record& record);
  std::vector<SummaryRow> rows();

 private:
  Totals& totals_for(const std::string& algorithm);

  std::vector<std::pair<std::string, Totals>> totals_;
};

}  // namespace gridpath
