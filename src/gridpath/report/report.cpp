#include "gridpath/report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "gridpath/bench/records.hpp"
#include "gridpath/error.hpp"
#include "gridpath/files/text.hpp"
#include "gridpath/generate/random.hpp"
#include "gridpath/report/caveats.hpp"

namespace gridpath {
namespace {

/// What is added up for one row.
struct RowTotals {
  Totals totals;
  std::set<const PrepareRecord*> prepares;
  PairedTimes paired;
  /// For each index behind the pairs, how much longer it took to prepare than the baseline's.
  std::map<const PrepareRecord*, Nanoseconds> extra_prepare;

  [[nodiscard]] std::optional<std::uint64_t> payoff() const {
    if (extra_prepare.empty() || paired.saving() <= 0) {
      return std::nullopt;
    }
    double sum = 0;
    for (const auto& [index, extra] : extra_prepare) {
      sum += static_cast<double>(extra);
    }
    const double queries = sum / static_cast<double>(extra_prepare.size()) / paired.saving();
    return static_cast<std::uint64_t>(std::clamp(std::ceil(queries), 0.0, 1e18));
  }
};

bool is_same_map(const PrepareRecord* one, const PrepareRecord* other) {
  return one == nullptr || other == nullptr || one->map_hash == other->map_hash;
}

class Reporter {
 public:
  Reporter(const Results& results, const ReportSettings& settings)
      : results_(&results), settings_(&settings), random_(settings.seed) {}

  void add(const SeriesKey& key, const Series& series) {
    const std::size_t algorithm =
        std::ranges::find(results_->algorithms, key.algorithm) - results_->algorithms.begin();
    const Series* const baseline =
        settings_->baseline ? results_->find({key.family, key.scenario, *settings_->baseline})
                            : nullptr;
    for (const StoredQuery& stored : series.queries) {
      const QueryRecord query = stored.record();
      const MapResults& map = series.maps[stored.map()];
      RowTotals& row = rows_[{group_of(key, map, query), algorithm}];
      row.totals.add(query);
      if (map.prepare != nullptr && row.prepares.insert(map.prepare).second) {
        row.totals.add(*map.prepare);
      }
      if (query.verdict == Verdict::wrong) {
        ++wrong_answers_[key.algorithm];
      }
      if (baseline != nullptr) {
        pair_up(query, map.prepare, *baseline, row);
      }
    }
  }

  void finish(Report& report) {
    for (auto& [key, totals] : rows_) {
      report.rows.push_back(row_for(key.first, results_->algorithms[key.second], totals));
    }
    for (const auto& [algorithm, count] : wrong_answers_) {
      report.warnings.push_back(
          fmt::format("{} gave {}{}", algorithm, counted(count, "wrong answer"),
                      settings_->baseline ? ", so its speed is not compared" : ""));
    }
  }

 private:
  [[nodiscard]] Group group_of(const SeriesKey& key, const MapResults& map,
                               const QueryRecord& query) const {
    switch (settings_->by) {
      case Grouping::family:
        return key.family;
      case Grouping::map:
        return map.name;
      case Grouping::bucket:
        return query.bucket;
      case Grouping::algorithm:
        break;
    }
    return {};
  }

  void pair_up(const QueryRecord& query, const PrepareRecord* index, const Series& baseline,
               RowTotals& row) {
    const StoredQuery* const stored = baseline.find(query.id);
    if (stored == nullptr) {
      return;
    }
    const QueryRecord other = stored->record();
    const PrepareRecord* const other_index = baseline.maps[stored->map()].prepare;
    if (other.query == query.query && is_same_map(index, other_index)) {
      row.paired.add(other.total_ns(), query.total_ns(), random_);
      if (index != nullptr && other_index != nullptr) {
        row.extra_prepare[index] = index->prepare_ns - other_index->prepare_ns;
      }
    }
  }

  ReportRow row_for(const Group& group, const std::string& algorithm, RowTotals& totals) const {
    ReportRow row{group, totals.totals.finish(algorithm), totals.paired.count()};
    row.withheld = settings_->baseline && (wrong_answers_.contains(algorithm) ||
                                           wrong_answers_.contains(*settings_->baseline));
    if (!row.withheld) {
      row.speedup = totals.paired.speedup(settings_->seed);
      row.payoff_queries = totals.payoff();
    }
    return row;
  }

  const Results* results_;
  const ReportSettings* settings_;
  Random random_;
  /// By group, and then by the algorithm's place in the results.
  std::map<std::pair<Group, std::size_t>, RowTotals> rows_;
  std::map<std::string, std::size_t> wrong_answers_;
};

}  // namespace

Report make_report(const Results& results, const ReportSettings& settings) {
  if (settings.baseline && std::ranges::count(results.algorithms, *settings.baseline) == 0) {
    throw Error(fmt::format("the baseline {} is not in the results, which have {}",
                            quote(*settings.baseline), fmt::join(results.algorithms, ", ")));
  }
  Report report{.settings = settings, .warnings = gaps_in(results)};
  std::ranges::move(differences_among(results.runs), std::back_inserter(report.warnings));
  Reporter reporter(results, settings);
  for (const auto& [key, series] : results.series) {
    reporter.add(key, series);
  }
  reporter.finish(report);
  return report;
}

}  // namespace gridpath
