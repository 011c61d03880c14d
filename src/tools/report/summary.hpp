#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/records.hpp"
#include "report/time_sample.hpp"
#include "support/clock.hpp"

namespace gridpath {

/// One algorithm over many queries.
struct SummaryRow {
  std::string algorithm;
  std::size_t queries = 0;
  /// With a path, or rightly without one.
  std::size_t solved = 0;
  std::size_t found = 0;
  std::size_t wrong = 0;
  std::size_t bad_reference = 0;
  /// Cost over shortest, for the paths that have a reference.
  std::optional<double> cost_ratio_mean;
  std::optional<double> cost_ratio_worst;
  /// Cost over the shortest in the plane.
  std::optional<double> any_angle_ratio_mean;
  std::optional<double> expanded_mean;
  std::optional<Nanoseconds> time_mean_ns;
  std::optional<Nanoseconds> time_median_ns;
  std::optional<Nanoseconds> time_p99_ns;
  /// Summed over the maps.
  std::optional<Nanoseconds> prepare_ns;
  /// The largest of any map.
  std::optional<std::size_t> index_bytes;
  /// Summed over the queries of dynamic scenarios.
  std::optional<Nanoseconds> update_ns;
  /// Of all queries and updates.
  Nanoseconds total_ns = 0;
};

/// Adds up the records of one row.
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

/// Adds up records by algorithm, in order of first appearance.
class Summary {
 public:
  void add(const Record& record);
  std::vector<SummaryRow> rows();

 private:
  Totals& totals_for(const std::string& algorithm);

  std::vector<std::pair<std::string, Totals>> totals_;
};

}  // namespace gridpath
