#include "gridpath/report/summary.hpp"

#include <algorithm>
#include <cmath>

#include "gridpath/formats/scenario.hpp"
#include "gridpath/support/statistics.hpp"

namespace gridpath {
namespace {

/// A listed reference is rounded. A cost that rounds to it is the shortest, not 0.3% above it.
double cost_ratio(double cost, double reference, bool is_listed) {
  const double rounding = is_listed ? listed_cost_tolerance(reference) : 1e-9 * reference;
  const bool same = std::abs(cost - reference) <= rounding;
  return same || reference == 0 ? 1 : cost / reference;
}

}  // namespace

void Summary::add(const Record& record) {
  if (const auto* query = std::get_if<QueryRecord>(&record)) {
    totals_for(query->subject.algorithm).add(*query);
  } else if (const auto* prepare = std::get_if<PrepareRecord>(&record)) {
    totals_for(prepare->subject.algorithm).add(*prepare);
  }
}

std::vector<SummaryRow> Summary::rows() {
  std::vector<SummaryRow> rows(totals_.size());
  std::ranges::transform(totals_, rows.begin(), &Totals::finish);
  return rows;
}

Summary::Totals& Summary::totals_for(const std::string& algorithm) {
  for (Totals& totals : totals_) {
    if (totals.row.algorithm == algorithm) {
      return totals;
    }
  }
  return totals_.emplace_back(Totals{.row = {.algorithm = algorithm}});
}

void Summary::Totals::add(const QueryRecord& query) {
  ++row.queries;
  row.solved += query.status == Status::found ? 1 : 0;
  row.wrong += query.verdict == Verdict::wrong ? 1 : 0;
  row.bad_reference += query.verdict == Verdict::bad_reference ? 1 : 0;
  if (query.cost && query.reference) {
    const double ratio = cost_ratio(*query.cost, *query.reference, query.reference_listed);
    cost_ratio_mean.add(ratio);
    row.cost_ratio_worst = std::max(row.cost_ratio_worst.value_or(ratio), ratio);
  }
  if (query.expanded) {
    expanded.add(static_cast<double>(*query.expanded));
  }
  times.push_back(query.time_ns);
}

void Summary::Totals::add(const PrepareRecord& prepare) {
  row.prepare_ns = row.prepare_ns.value_or(0) + prepare.prepare_ns;
  row.index_bytes = std::max(row.index_bytes, prepare.index_bytes);
}

SummaryRow Summary::Totals::finish() {
  row.cost_ratio_mean = cost_ratio_mean.value();
  row.expanded_mean = expanded.value();
  if (!times.empty()) {
    row.time_mean_ns = std::reduce(times.begin(), times.end()) / std::ssize(times);
    row.time_median_ns = median(std::span(times));
    row.time_p99_ns = percentile(std::span(times), 99);
  }
  return row;
}

}  // namespace gridpath
