#include "report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr auto time_units = std::to_array<ColumnUnit>(
    {{"ns", "ns", 1}, {"us", "µs", 1e3}, {"ms", "ms", 1e6}, {"s", "s", 1e9}});
constexpr auto byte_units = std::to_array<ColumnUnit>(
    {{"B", "B", 1}, {"kB", "kB", 1e3}, {"MB", "MB", 1e6}, {"GB", "GB", 1e9}});

template <auto Member>
Figure summary_figure(const Report&, const ReportRow& row) {
  return {std::optional<double>(row.summary.*Member)};
}

Figure total_figure(const Report&, const ReportRow& row) {
  return row.summary.time_mean_ns ? Figure{static_cast<double>(row.summary.total_ns)} : Figure{};
}

Figure absent_figure(const ReportRow& row) { return {.word = row.withheld ? "withheld" : "-"}; }

Figure speedup_figure(const Report&, const ReportRow& row) {
  return row.speedup ? Figure{row.speedup->value} : absent_figure(row);
}

Figure interval_figure(const Report&, const ReportRow& row) {
  return row.speedup ? Figure{row.speedup->low, row.speedup->high} : Figure{};
}

Figure geomean_figure(const Report& report, const ReportRow& row) {
  const auto mean = report.geomeans.find(row.summary.algorithm);
  return mean == report.geomeans.end() ? absent_figure(row) : Figure{mean->second.value};
}

Figure geomean_interval_figure(const Report& report, const ReportRow& row) {
  const auto mean = report.geomeans.find(row.summary.algorithm);
  return mean == report.geomeans.end() ? Figure{} : Figure{mean->second.low, mean->second.high};
}

Figure payoff_figure(const Report&, const ReportRow& row) {
  return {.value = std::optional<double>(row.payoff_queries),
          .word = row.never_pays ? never_word : "-"};
}

constexpr auto column_kinds = std::to_array<ColumnKind>({
    {"queries", "queries", summary_figure<&SummaryRow::queries>, Better::neither, {}, 0},
    {"solved", "solved", summary_figure<&SummaryRow::solved>, Better::higher, {}, 0},
    {"wrong", "wrong", summary_figure<&SummaryRow::wrong>, Better::neither, {}, 0},
    {"cost", "cost/shortest", summary_figure<&SummaryRow::cost_ratio_mean>, Better::lower, {}, 4},
    {"worst",
     "worst cost/shortest",
     summary_figure<&SummaryRow::cost_ratio_worst>,
     Better::lower,
     {},
     4},
    {"any-angle",
     "cost/any-angle",
     summary_figure<&SummaryRow::any_angle_ratio_mean>,
     Better::lower,
     {},
     4},
    {"expanded", "expanded", summary_figure<&SummaryRow::expanded_mean>, Better::lower},
    {"mean", "mean time", summary_figure<&SummaryRow::time_mean_ns>, Better::lower, time_units},
    {"median", "median time", summary_figure<&SummaryRow::time_median_ns>, Better::lower,
     time_units},
    {"p99", "p99 time", summary_figure<&SummaryRow::time_p99_ns>, Better::lower, time_units},
    {"update", "update", summary_figure<&SummaryRow::update_ns>, Better::lower, time_units},
    {"total", "total time", total_figure, Better::lower, time_units},
    {"prepare", "prepare", summary_figure<&SummaryRow::prepare_ns>, Better::lower, time_units},
    {"index", "index", summary_figure<&SummaryRow::index_bytes>, Better::lower, byte_units},
    {"speedup", "speed-up", speedup_figure, Better::higher, {}, {}, ColumnNeeds::baseline},
    {"interval", "95% interval", interval_figure, Better::neither, {}, {}, ColumnNeeds::baseline},
    {"geomean",
     "geomean",
     geomean_figure,
     Better::higher,
     {},
     {},
     ColumnNeeds::baseline_and_no_groups},
    {"geomean-interval",
     "95% (maps)",
     geomean_interval_figure,
     Better::neither,
     {},
     {},
     ColumnNeeds::baseline_and_no_groups},
    {"payoff", "pays after (queries)", payoff_figure, Better::lower, {}, 0, ColumnNeeds::baseline},
});

template <class Entries>
std::string listed_entries(const Entries& entries) {
  std::vector<std::string_view> names(entries.size());
  std::ranges::transform(entries, names.begin(), [](const auto& entry) { return entry.name; });
  return listed(names);
}

const ColumnUnit& unit_named(const ColumnKind& kind, std::string_view name) {
  for (const ColumnUnit& unit : kind.units) {
    if (name == unit.name || name == unit.symbol) {
      return unit;
    }
  }
  throw Error(fmt::format("{} has no unit {}; it takes {}", kind.name, quote(name),
                          kind.units.empty() ? "none" : listed_entries(kind.units)));
}

}  // namespace

std::vector<ChosenColumn> parse_columns(std::string_view text) {
  std::vector<ChosenColumn> columns;
  for (const std::string_view word : split(text, ',')) {
    const std::size_t colon = word.find(':');
    const auto* const kind =
        std::ranges::find(column_kinds, word.substr(0, colon), &ColumnKind::name);
    if (kind == column_kinds.end()) {
      throw Error(
          fmt::format("there is no column {}; choose from {}", quote(word), column_names()));
    }
    columns.push_back({kind, colon == std::string_view::npos
                                 ? nullptr
                                 : &unit_named(*kind, word.substr(colon + 1))});
  }
  return columns;
}

std::string column_names() { return listed_entries(column_kinds); }

}  // namespace gridpath
