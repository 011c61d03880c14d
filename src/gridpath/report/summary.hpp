#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridpath/bench/records.hpp"

namespace gridpath {

/// One algorithm over many queries.
struct SummaryRow {
  std::string algorithm;
  std::size_t queries = 0;
  std::size_t solved = 0;
  std::size_t wrong = 0;
  std::size_t bad_reference = 0;
  /// Cost over shortest, for the solved queries that have a reference.
  std::optional<double> cost_ratio_mean;
  std::optional<double> cost_ratio_worst;
  std::optional<double> expanded_mean;
  std::optional<Nanoseconds> time_mean_ns;
  std::optional<Nanoseconds> time_median_ns;
  std::optional<Nanoseconds> time_p99_ns;
  /// Summed over the maps.
  std::optional<Nanoseconds> prepare_ns;
  /// The largest of any map.
  std::optional<std::size_t> index_bytes;
};

/// Adds up records by algorithm, in order of first appearance.
class Summary {
 public:
  void add(const Record& record);
  [[nodiscard]] std::vector<SummaryRow> rows();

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

  struct Totals {
    SummaryRow row;
    Mean cost_ratio_mean;
    Mean expanded;
    std::vector<Nanoseconds> times;

    void add(const QueryRecord& query);
    void add(const PrepareRecord& prepare);
    [[nodiscard]] SummaryRow finish();
  };

  Totals& totals_for(const std::string& algorithm);

  std::vector<Totals> totals_;
};

}  // namespace gridpath
