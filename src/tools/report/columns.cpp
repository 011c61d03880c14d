#include "report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Returns a factor with three significant digits if it is above 1, and otherwise with two.
std::string format_factor(double factor) {
  const int decimals = factor > 0 && factor < 1
                           ? 1 - static_cast<int>(std::floor(std::log10(factor)))
                           : static_cast<int>(factor < 99.95) + static_cast<int>(factor < 9.995);
  return fmt::format("{:.{}f}", factor, decimals);
}

template <int Decimals>
std::string format_fixed(double value) {
  return fmt::format("{:.{}f}", value, Decimals);
}

constexpr NumberStyle as_count{format_fixed<0>, 0};
constexpr NumberStyle as_mean{format_fixed<1>};
constexpr NumberStyle as_ratio{format_fixed<4>, 4};
constexpr NumberStyle as_factor{format_factor};
constexpr NumberStyle as_time{.units = time_units};
constexpr NumberStyle as_bytes{.units = byte_units};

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
    {"queries", "queries", "", summary_figure<&SummaryRow::queries>, as_count, Better::neither},
    {"solved", "solved", "solved", summary_figure<&SummaryRow::solved>, as_count, Better::higher},
    {"wrong", "wrong", "", summary_figure<&SummaryRow::wrong>, as_count, Better::neither},
    {"cost", "cost/shortest", "cost/shortest", summary_figure<&SummaryRow::cost_ratio_mean>,
     as_ratio},
    {"worst", "worst cost/shortest", "worst", summary_figure<&SummaryRow::cost_ratio_worst>,
     as_ratio},
    {"any-angle", "cost/any-angle", "cost/any-angle",
     summary_figure<&SummaryRow::any_angle_ratio_mean>, as_ratio},
    {"expanded", "expanded", "expanded", summary_figure<&SummaryRow::expanded_mean>, as_mean},
    {"mean", "mean time", "mean", summary_figure<&SummaryRow::time_mean_ns>, as_time},
    {"median", "median time", "median", summary_figure<&SummaryRow::time_median_ns>, as_time},
    {"p99", "p99 time", "p99", summary_figure<&SummaryRow::time_p99_ns>, as_time},
    {"update", "update", "update", summary_figure<&SummaryRow::update_ns>, as_time},
    {"total", "total time", "total", total_figure, as_time},
    {"prepare", "prepare", "prepare", summary_figure<&SummaryRow::prepare_ns>, as_time},
    {"index", "index", "index", summary_figure<&SummaryRow::index_bytes>, as_bytes},
    {"speedup", "speed-up", "speed-up", speedup_figure, as_factor, Better::higher,
     ColumnNeeds::baseline},
    {"interval", "95% interval", "95% interval", interval_figure, as_factor, Better::neither,
     ColumnNeeds::baseline},
    {"geomean", "geomean", "", geomean_figure, as_factor, Better::higher,
     ColumnNeeds::baseline_and_no_groups},
    {"geomean-interval", "95% (maps)", "", geomean_interval_figure, as_factor, Better::neither,
     ColumnNeeds::baseline_and_no_groups},
    {"payoff", "pays after (queries)", "pays after", payoff_figure, as_count, Better::lower,
     ColumnNeeds::baseline},
});

template <class Entries>
std::string listed_entries(const Entries& entries) {
  std::vector<std::string_view> names(entries.size());
  std::ranges::transform(entries, names.begin(), [](const auto& entry) { return entry.name; });
  return listed(names);
}

const ColumnUnit& unit_named(const ColumnKind& kind, std::string_view name) {
  for (const ColumnUnit& unit : kind.style.units) {
    if (name == unit.name || name == unit.symbol) {
      return unit;
    }
  }
  throw Error(fmt::format("{} has no unit {}; it takes {}", kind.name, quote(name),
                          kind.style.units.empty() ? "none" : listed_entries(kind.style.units)));
}

std::vector<ChosenColumn> summary_columns(const Report& report) {
  const auto any_has = [&](auto member) {
    return std::ranges::any_of(
        report.rows, [member](const ReportRow& row) { return (row.summary.*member).has_value(); });
  };
  std::string names = "solved,cost,worst,expanded,mean,median,p99,prepare,index";
  names += any_has(&SummaryRow::update_ns) ? ",update,total" : "";
  names += any_has(&SummaryRow::any_angle_ratio_mean) ? ",any-angle" : "";
  names += report.settings.baseline ? ",speedup,interval,payoff" : "";
  return parse_columns(names);
}

std::string summary_cell(const ColumnKind& kind, const Report& report, const ReportRow& row) {
  if (kind.name == "solved") {
    return fmt::format("{}/{}", row.summary.solved, row.summary.queries);
  }
  if (kind.name == "total") {  // The summary shows a total even for a row without query times.
    return format_time(row.summary.total_ns);
  }
  const Figure figure = kind.figure(report, row);
  if (!figure.value) {
    return std::string(figure.word == never_word ? "-" : figure.word);
  }
  if (!kind.style.units.empty()) {
    return format_in_units(*figure.value, kind.style.units);
  }
  return kind.style.format(*figure.value) +
         (figure.upper ? " to " + kind.style.format(*figure.upper) : "");
}

/// Returns the least and the greatest figure above 0, or 1 and 1 if there is none.
std::pair<double, double> range_of_figures(std::span<const Figure> figures) {
  double least = HUGE_VAL;
  double greatest = 0;
  for (const Figure& figure : figures) {
    if (const double value = figure.value.value_or(0); value > 0) {
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  return greatest > 0 ? std::pair(least, greatest) : std::pair(1.0, 1.0);
}

int decimals_to_show(int digits, double value) {
  return std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(value))));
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

Table summary_table(const Report& report) {
  const std::vector<ChosenColumn> columns = summary_columns(report);
  Table table{.header = {"algorithm"}};
  if (report.settings.by != Grouping::algorithm) {
    table.header.emplace(table.header.begin(), name_of(report.settings.by));
    table.name_columns = 2;
  }
  for (const ChosenColumn& column : columns) {
    table.header.emplace_back(column.kind->heading);
  }
  for (const ReportRow& row : report.rows) {
    std::vector<std::string>& cells = table.rows.emplace_back();
    if (report.settings.by != Grouping::algorithm) {
      cells.push_back(group_name(row.group));
    }
    cells.push_back(row.summary.algorithm);
    for (const ChosenColumn& column : columns) {
      cells.push_back(summary_cell(*column.kind, report, row));
    }
  }
  return table;
}

ColumnUnit pick_unit(const ChosenColumn& column, std::span<const Figure> figures) {
  if (column.unit != nullptr || column.kind->style.units.empty()) {
    return column.unit != nullptr ? *column.unit : ColumnUnit{};
  }
  const auto widths = [range = range_of_figures(figures)](const ColumnUnit& unit) {
    const auto width = [&](double value) {
      return fmt::formatted_size("{:.{}f}", value / unit.size,
                                 decimals_to_show(3, value / unit.size));
    };
    return std::pair(std::max(width(range.first), width(range.second)), width(range.second));
  };
  // The units are tried from the largest, so that it wins if two give equally short numbers.
  return *std::ranges::min_element(column.kind->style.units.rbegin(),
                                   column.kind->style.units.rend(), {}, widths);
}

std::vector<std::string> format_column(const ColumnKind& kind, const ColumnUnit& unit,
                                       std::span<const Figure> figures) {
  // Show three digits of the least value, or two if the range is wide, to keep the greatest short.
  const auto [least, greatest] = range_of_figures(figures);
  const int decimals = kind.style.decimals.value_or(
      decimals_to_show(greatest < 10 * least ? 3 : 2, least / unit.size));
  const auto number = [&](double value) {
    return fmt::format("{:.{}f}", value / unit.size, decimals);
  };
  std::vector<std::string> cells;
  cells.reserve(figures.size());
  for (const Figure& figure : figures) {
    cells.push_back(figure.value ? number(*figure.value) : std::string(figure.word));
    cells.back() += figure.upper ? " to " + number(*figure.upper) : "";
  }
  return cells;
}

Table instance_table(const Json& rows) {
  struct InstanceColumn {
    std::string_view header;
    std::string_view key;
    /// A column with a negative number here shows a time.
    int decimals;
    /// This says which kind of run the column is for. It is unset if it is for both.
    std::optional<bool> is_lifelong;
  };
  constexpr auto columns =
      std::to_array<InstanceColumn>({{"cost/bound", "cost_ratio_mean", 3, false},
                                     {"makespan", "makespan_mean", 1, false},
                                     {"first solution", "first_solution_median_ns", -1, false},
                                     {"ticks", "ticks", 0, true},
                                     {"throughput", "throughput_mean", 3, true},
                                     {"mean tick", "mean_tick_median_ns", -1, true},
                                     {"worst tick", "worst_tick_ns", -1, true},
                                     {"time", "time_median_ns", -1, std::nullopt}});
  Table table{.header = {"map", "planner", "agents", "solved"}, .name_columns = 2};
  for (const Json& row : rows) {
    table.rows.push_back({row["map"], row["planner"], row["agents"].dump(),
                          row["solved"].dump() + '/' + row["instances"].dump()});
  }
  for (const auto& [header, key, decimals, is_lifelong] : columns) {
    const auto needs_column = [kind = is_lifelong](const Json& row) {
      return kind != row["ticks"].is_null();
    };
    if (rows.empty() ? is_lifelong == true : std::ranges::none_of(rows, needs_column)) {
      continue;
    }
    table.header.emplace_back(header);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Json& figure = rows[row][std::string(key)];
      std::string& cell = table.rows[row].emplace_back("-");
      if (!figure.is_null()) {
        cell = decimals < 0 ? format_time(figure)
                            : fmt::format("{:.{}f}", figure.get<double>(), decimals);
      }
    }
  }
  return table;
}

}  // namespace gridpath
