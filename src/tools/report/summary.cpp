#include "report/summary.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>

#include "formats/queries/scenario.hpp"

namespace gridpath {
namespace {

constexpr std::size_t most_kept_exactly = 100'000;
constexpr int significant_bits = 11;

constexpr std::size_t bins_per_doubling = 1 << (significant_bits - 1);

/// Returns the number of the time's histogram bin, which holds all times with its leading bits.
std::size_t bin_of(Nanoseconds time) {
  const int width = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(time)));
  const int dropped = std::max(0, width - significant_bits);
  return (dropped * bins_per_doubling) + (time >> dropped);
}

Nanoseconds middle_of(std::size_t bin) {
  const std::size_t dropped = std::max<std::size_t>(bin / bins_per_doubling, 1) - 1;
  const auto leading = static_cast<Nanoseconds>(bin - (dropped * bins_per_doubling));
  return (leading << dropped) + ((Nanoseconds{1} << dropped) / 2);
}

/// Returns the sum, saturating instead of overflowing, as a file may hold many very long times.
Nanoseconds capped_sum(Nanoseconds sum, Nanoseconds time) {
  return std::min(sum, std::numeric_limits<Nanoseconds>::max() - time) + time;
}

/// Returns cost / reference, or 1 if equal but for rounding, which is coarser in a scenario file.
double cost_ratio(double cost, double reference, bool is_listed) {
  const double rounding = is_listed ? listed_cost_tolerance(reference) : 1e-9 * reference;
  const bool same = std::abs(cost - reference) <= rounding;
  return same || reference == 0 ? 1 : cost / reference;
}

}  // namespace

void TimeSample::add(Nanoseconds time) {
  exact_.push_back(time);
  if (++count_ > most_kept_exactly) {
    for (const Nanoseconds kept : exact_) {
      const std::size_t bin = bin_of(kept);
      bins_.resize(std::max(bins_.size(), bin + 1));
      ++bins_[bin];
    }
    exact_.clear();
  }
}

Nanoseconds TimeSample::median() {
  return std::midpoint(at_rank((count_ - 1) / 2), at_rank(count_ / 2));
}

Nanoseconds TimeSample::percentile(std::size_t percent) {
  return at_rank((((count_ * percent) + 99) / 100) - 1);
}

Nanoseconds TimeSample::at_rank(std::size_t rank) {
  for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
    if (rank < bins_[bin]) {
      return middle_of(bin);
    }
    rank -= bins_[bin];
  }
  return nth_smallest(std::span(exact_), rank);
}

void Summary::add(const Record& record) {
  if (const auto* query = std::get_if<QueryRecord>(&record)) {
    totals_for(query->bench_case.algorithm).add(*query);
  } else if (const auto* prepare = std::get_if<PrepareRecord>(&record)) {
    totals_for(prepare->bench_case.algorithm).add(*prepare);
  }
}

std::vector<SummaryRow> Summary::rows() {
  std::vector<SummaryRow> rows(totals_.size());
  std::ranges::transform(totals_, rows.begin(),
                         [](auto& entry) { return entry.second.finish(entry.first); });
  return rows;
}

Totals& Summary::totals_for(const std::string& algorithm) {
  for (auto& [name, totals] : totals_) {
    if (name == algorithm) {
      return totals;
    }
  }
  return totals_.emplace_back(algorithm, Totals()).second;
}

void Totals::add(const QueryRecord& query) {
  ++row_.queries;
  row_.solved += query.is_solved() ? 1 : 0;
  row_.found += query.status == Status::found ? 1 : 0;
  row_.wrong += query.verdict == Verdict::wrong ? 1 : 0;
  row_.bad_reference += query.verdict == Verdict::bad_reference ? 1 : 0;
  if (query.cost && query.reference) {
    const double ratio = cost_ratio(*query.cost, *query.reference, query.reference_listed);
    cost_ratio_.add(ratio);
    row_.cost_ratio_worst = std::max(row_.cost_ratio_worst.value_or(ratio), ratio);
  }
  if (query.cost && query.any_angle_reference) {
    any_angle_ratio_.add(cost_ratio(*query.cost, *query.any_angle_reference, false));
  }
  if (query.expanded) {
    expanded_.add(static_cast<double>(*query.expanded));
  }
  if (query.time_ns) {
    time_.add(static_cast<double>(*query.time_ns));
    times_.add(*query.time_ns);
  }
  row_.total_ns = capped_sum(row_.total_ns, query.total_ns());
  if (query.update_ns) {
    row_.update_ns = capped_sum(row_.update_ns.value_or(0), *query.update_ns);
  }
}

void Totals::add(const PrepareRecord& prepare) {
  if (prepare.prepare_ns) {
    row_.prepare_ns = row_.prepare_ns.value_or(0) + *prepare.prepare_ns;
  }
  row_.index_bytes = std::max(row_.index_bytes, prepare.index_bytes);
}

SummaryRow Totals::finish(const std::string& algorithm) {
  row_.algorithm = algorithm;
  row_.cost_ratio_mean = cost_ratio_.value();
  row_.any_angle_ratio_mean = any_angle_ratio_.value();
  row_.expanded_mean = expanded_.value();
  if (const std::optional<double> mean = time_.value()) {
    row_.time_mean_ns = static_cast<Nanoseconds>(*mean);
    row_.time_median_ns = times_.median();
    row_.time_p99_ns = times_.percentile(99);
  }
  return row_;
}

}  // namespace gridpath
