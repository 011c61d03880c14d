#include "report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "bench/records.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "report/results.hpp"
#include "support/random.hpp"

namespace gridpath {
namespace {

/// This adds up one algorithm's results on one group of queries, which make one row of a report.
struct RowTotals {
  Totals totals;
  std::set<const PrepareRecord*> prepares;
  PairedTimes paired;
  /// For each map, this holds this algorithm's preprocessing time minus the baseline algorithm's.
  std::map<const PrepareRecord*, Nanoseconds> extra_prepare;
  /// By map, this holds the baseline's and this algorithm's total times on the queries both ran.
  std::map<std::string, std::pair<double, double>> times_by_map;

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

void require_algorithm(const Results& results, std::string_view role, const std::string& name) {
  if (std::ranges::count(results.algorithms, name) == 0) {
    throw Error(fmt::format("the {} {} is not in the results, which have {}", role, quote(name),
                            fmt::join(results.algorithms, ", ")));
  }
}

class Reporter {
 public:
  Reporter(const Results& results, const ReportSettings& settings)
      : results_(&results),
        settings_(&settings),
        shown_(settings.algorithms.empty() ? &results.algorithms : &settings.algorithms),
        random_(settings.seed) {}

  void add(const SeriesKey& key, const Series& series) {
    const std::size_t algorithm = std::ranges::find(*shown_, key.algorithm) - shown_->begin();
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
      if (query.verdict != Verdict::wrong && query.status == Status::gave_up) {
        ++abandoned_[key.algorithm];
      }
      if (!query.time_ns) {
        ++untimed_answers_[key.algorithm];
      } else if (baseline != nullptr) {
        pair_up(query, map, *baseline, row);
      }
    }
  }

  void finish(Report& report) {
    std::map<std::string, std::vector<double>> ratios;
    for (auto& [key, totals] : rows_) {
      if (key.second < shown_->size()) {
        const std::string& algorithm = (*shown_)[key.second];
        add_ratios(report.rows.emplace_back(row_for(key.first, algorithm, totals)), totals,
                   ratios[algorithm]);
      }
    }
    for (const std::string& algorithm : *shown_) {
      if (const auto entry = ratios.find(algorithm); entry != ratios.end()) {
        report.algorithms.push_back(algorithm);
        if (!entry->second.empty()) {
          report.geomeans[algorithm] = geometric_mean(entry->second);
        }
      }
    }
    if (settings_->baseline) {
      warn_of_unfair_speedups(report);
    }
    for (const auto& [algorithm, count] : untimed_answers_) {
      report.warnings.push_back(
          fmt::format("{} has no time for {}; times and speed-ups leave those out", algorithm,
                      counted(count, "answer")));
    }
    for (const auto& [algorithm, count] : wrong_answers_) {
      report.warnings.push_back(
          fmt::format("{} gave {}{}", algorithm, counted(count, "wrong answer"),
                      settings_->baseline ? ", so its speed is not compared" : ""));
    }
  }

 private:
  void warn_of_unfair_speedups(Report& report) const {
    for (const auto& [algorithm, count] : abandoned_) {
      report.warnings.push_back(
          fmt::format("{} gave up on {}, whose times count in the speed-ups like any other",
                      algorithm, counted(count, "answer")));
    }
    for (const std::string& algorithm : report.algorithms) {
      const auto is_compared = [&](const ReportRow& row) {
        return row.summary.algorithm == algorithm && row.compared > 0;
      };
      if (untimed_answers_.empty() && std::ranges::none_of(report.rows, is_compared)) {
        report.warnings.push_back(
            fmt::format("{} shares no query with the baseline; queries are matched by their map, "
                        "and by the names of the scenario and its folder",
                        algorithm));
      }
    }
  }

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

  void pair_up(const QueryRecord& query, const MapResults& map, const Series& baseline,
               RowTotals& row) {
    const StoredQuery* const stored = baseline.find(query.id);
    if (stored == nullptr) {
      return;
    }
    const QueryRecord other = stored->record();
    const PrepareRecord* const index = map.prepare;
    const PrepareRecord* const other_index = baseline.maps[stored->map()].prepare;
    if (other.time_ns && other.query == query.query && is_same_map(index, other_index)) {
      row.paired.add(other.total_ns(), query.total_ns(), random_);
      auto& [theirs, ours] = row.times_by_map[map.name];
      theirs += static_cast<double>(other.total_ns());
      ours += static_cast<double>(query.total_ns());
      if (index != nullptr && other_index != nullptr && index->prepare_ns &&
          other_index->prepare_ns) {
        row.extra_prepare[index] = *index->prepare_ns - *other_index->prepare_ns;
      }
    }
  }

  ReportRow row_for(const Group& group, const std::string& algorithm, RowTotals& totals) const {
    ReportRow row{group, totals.totals.finish(algorithm), totals.paired.count()};
    row.withheld = settings_->baseline && (wrong_answers_.contains(algorithm) ||
                                           wrong_answers_.contains(*settings_->baseline));
    if (!row.withheld) {
      row.speedup = totals.paired.speedup(settings_->seed);
      row.payoff_queries = row.speedup ? totals.payoff() : std::nullopt;
      row.never_pays =
          row.speedup && algorithm != settings_->baseline && totals.paired.saving() <= 0;
    }
    row.is_faulty = wrong_answers_.contains(algorithm);
    row.is_cached = std::ranges::any_of(totals.prepares, &PrepareRecord::cached);
    return row;
  }

  /// Appends the row's speed-up to `ratios`, or one for each map if the report is not grouped.
  void add_ratios(const ReportRow& row, const RowTotals& totals,
                  std::vector<double>& ratios) const {
    if (!row.speedup) {
      return;
    }
    if (settings_->by != Grouping::algorithm) {
      ratios.push_back(row.speedup->value);
      return;
    }
    for (const auto& [map, times] : totals.times_by_map) {
      if (times.first > 0 && times.second > 0) {
        ratios.push_back(times.first / times.second);
      }
    }
  }

  const Results* results_;
  const ReportSettings* settings_;
  const std::vector<std::string>* shown_;
  Random random_;
  /// This holds the totals by group of queries, and then by the algorithm's index in `shown_`.
  std::map<std::pair<Group, std::size_t>, RowTotals> rows_;
  std::map<std::string, std::size_t> wrong_answers_;
  std::map<std::string, std::size_t> untimed_answers_;
  std::map<std::string, std::size_t> abandoned_;
};

}  // namespace

std::string group_name(const Group& group) {
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, group);
}

Report make_report(const Results& results, const ReportSettings& settings) {
  if (settings.baseline) {
    require_algorithm(results, "baseline", *settings.baseline);
  }
  for (const std::string& name : settings.algorithms) {
    require_algorithm(results, "algorithm", name);
  }
  Report report{.settings = settings, .warnings = gaps_in(results)};
  std::ranges::move(differences_among(results.runs), std::back_inserter(report.warnings));
  Reporter reporter(results, settings);
  for (const auto& [key, series] : results.series) {
    reporter.add(key, series);
  }
  reporter.finish(report);
  if (report.rows.empty()) {
    throw Error("the results hold no queries of those algorithms");
  }
  return report;
}

}  // namespace gridpath
