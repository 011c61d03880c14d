#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "gridpath/error.hpp"
#include "report/columns.hpp"
#include "report/report_output.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

struct FigureEntry {
  Figure figure;
  /// True if this number may be marked as the best among the algorithms that it is compared with.
  bool competes = false;
  std::string text;
  bool is_best = false;
  /// True if the algorithm gave wrong answers, or solved fewer queries than another.
  bool is_unfair = false;
};

/// This holds one measure, such as mean time, for every algorithm on one group of queries.
using FigureLine = std::vector<FigureEntry>;

/// This holds one measure for all algorithms: a line for each group of queries, then any means.
struct FigureBlock {
  const ColumnKind* kind = nullptr;
  std::string title;
  std::vector<FigureLine> lines;
};

constexpr auto mean_labels =
    std::to_array<std::string_view>({"geometric mean", "95% from", "95% to"});

std::vector<ChosenColumn> columns_for(const TableLayout& layout, const ReportSettings& settings) {
  if (!layout.columns.empty()) {
    return layout.columns;
  }
  const std::string own =
      layout.wide ? "mean" : "solved,cost,expanded,mean,median,p99,prepare,index";
  const std::string compared = layout.wide ? ",speedup,payoff" : ",speedup,interval,payoff";
  return parse_columns(settings.baseline ? own + compared : own);
}

bool shows_column(std::span<const ChosenColumn> columns, std::string_view name) {
  return std::ranges::any_of(columns,
                             [&](const ChosenColumn& column) { return column.kind->name == name; });
}

std::size_t most_groups(const Report& report) {
  std::size_t most = 0;
  for (const auto& [algorithm, mean] : report.geomeans) {
    most = std::max(most, mean.count);
  }
  return most;
}

/// Marks the best of the algorithms' values. Those that print alike tie. If all tie, none is best.
void mark_best(FigureLine& line, Better better) {
  const auto score = [better](const FigureEntry& entry) {
    const double sign = better == Better::higher ? -1 : 1;
    return entry.competes && entry.figure.value ? sign * *entry.figure.value : HUGE_VAL;
  };
  const FigureEntry best = std::ranges::min(line, {}, score);
  bool has_loser = false;
  for (FigureEntry& entry : line) {
    entry.is_best =
        score(entry) < HUGE_VAL && (score(entry) == score(best) || entry.text == best.text);
    has_loser =
        has_loser || (!entry.is_best && entry.figure.value) || entry.figure.word == never_word;
  }
  for (FigureEntry& entry : line) {
    entry.is_best = entry.is_best && has_loser && better != Better::neither;
  }
}

class PaperTableMaker {
 public:
  PaperTableMaker(const Report& report, const TableLayout& layout)
      : report_(&report), layout_(&layout), is_grouped_(report.settings.by != Grouping::algorithm) {
    for (const ReportRow& row : report.rows) {
      if (labels_.empty() || group_name(row.group) != labels_.back()) {
        labels_.push_back(group_name(row.group));
        groups_.emplace_back(report.algorithms.size(), nullptr);
      }
      groups_.back()[std::ranges::find(report.algorithms, row.summary.algorithm) -
                     report.algorithms.begin()] = &row;
    }
    if (report.settings.by == Grouping::map) {
      drop_extensions();
    }
    const std::vector<ChosenColumn> columns = columns_for(layout, report.settings);
    if (is_grouped_ && shows_column(columns, "speedup") && most_groups(report) > 1) {
      labels_.insert(labels_.end(), mean_labels.begin(), mean_labels.end());
    }
    for (const ChosenColumn& column : columns) {
      blocks_.push_back(block_for(column));
    }
  }

  [[nodiscard]] Table wide_table() const {
    Table table{.header = {std::string(name_of(report_->settings.by))},
                .ruled_rows = {groups_.size()}};
    for (const std::string& label : labels_) {
      table.rows.push_back({label});
    }
    for (const FigureBlock& block : blocks_) {
      ColumnSpan span{block.title, table.header.size()};
      for (std::size_t algorithm = 0; algorithm < report_->algorithms.size(); ++algorithm) {
        if (block.kind->needs == ColumnNeeds::nothing || !is_baseline(algorithm)) {
          table.header.push_back(report_->algorithms[algorithm]);
          ++span.count;
          for (std::size_t line = 0; line < labels_.size(); ++line) {
            append(table, line, block.lines[line][algorithm]);
          }
        }
      }
      if (span.count > 0) {
        table.spans.push_back(span);
      }
    }
    return table;
  }

  [[nodiscard]] Table long_table() const {
    Table table{.header = {"algorithm"}};
    if (is_grouped_) {
      table.header.emplace(table.header.begin(), name_of(report_->settings.by));
      table.name_columns = 2;
    }
    for (const FigureBlock& block : blocks_) {
      table.header.push_back(block.title);
    }
    for (std::size_t line = 0; line < labels_.size(); ++line) {
      if (line > 0) {
        table.ruled_rows.insert(table.rows.size());
      }
      for (std::size_t algorithm = 0; algorithm < report_->algorithms.size(); ++algorithm) {
        if (line < groups_.size() ? groups_[line][algorithm] != nullptr : !is_baseline(algorithm)) {
          add_long_row(table, line, algorithm);
        }
      }
    }
    return table;
  }

 private:
  [[nodiscard]] bool is_baseline(std::size_t algorithm) const {
    return report_->algorithms[algorithm] == report_->settings.baseline;
  }

  /// Drops the file extensions from the maps' names, as papers do, if the names still differ.
  void drop_extensions() {
    std::vector<std::string> stems;
    stems.reserve(labels_.size());
    for (const std::filesystem::path file : labels_) {
      stems.push_back((file.extension() == ".gz" ? file.stem() : file).stem().string());
    }
    if (std::set(stems.begin(), stems.end()).size() == stems.size()) {
      labels_ = stems;
    }
  }

  /// Returns each algorithm's value of `kind` for one group of queries. Only algorithms that gave
  /// no wrong answer and solved the most queries may be marked as best.
  [[nodiscard]] FigureLine group_line(const ColumnKind& kind,
                                      std::span<const ReportRow* const> rows) const {
    std::size_t most_solved = 0;
    for (const ReportRow* const row : rows) {
      most_solved =
          std::max(most_solved, row == nullptr || row->is_faulty ? 0 : row->summary.solved);
    }
    FigureLine line(rows.size());
    for (std::size_t algorithm = 0; algorithm < rows.size(); ++algorithm) {
      if (const ReportRow* const row = rows[algorithm]) {
        line[algorithm] = {kind.figure(*report_, *row),
                           !row->is_faulty && row->summary.solved == most_solved};
        line[algorithm].is_unfair = !line[algorithm].competes;
      }
    }
    return line;
  }

  /// Returns each algorithm's geometric mean speed-up if `label` is 0, or its 95% bounds if 1 or 2.
  /// A mean may be marked as best only if its algorithm could be in every group of queries.
  [[nodiscard]] FigureLine mean_line(const FigureBlock& block, std::size_t label) const {
    FigureLine line(report_->algorithms.size(), {.figure = {.word = ""}});
    for (std::size_t algorithm = 0; algorithm < line.size() && block.kind->name == "speedup";
         ++algorithm) {
      const auto entry = report_->geomeans.find(report_->algorithms[algorithm]);
      if (entry == report_->geomeans.end()) {
        line[algorithm].figure = {};
        continue;
      }
      const GeometricMean& mean = entry->second;
      const std::array<std::optional<double>, 3> figures{mean.value, mean.low, mean.high};
      const bool competes =
          std::ranges::all_of(std::span(block.lines).first(groups_.size()),
                              [&](const FigureLine& group) { return group[algorithm].competes; });
      line[algorithm] = {{figures[label]}, label == 0 && competes};
      line[algorithm].is_unfair = !competes;
    }
    return line;
  }

  [[nodiscard]] FigureBlock block_for(const ChosenColumn& column) const {
    FigureBlock block{column.kind, std::string(column.kind->title)};
    std::vector<FigureEntry*> all;
    for (std::size_t line = 0; line < labels_.size(); ++line) {
      block.lines.push_back(line < groups_.size() ? group_line(*column.kind, groups_[line])
                                                  : mean_line(block, line - groups_.size()));
    }
    // This groups the values by the column in which they are printed, to give them equal decimals.
    std::map<std::size_t, std::vector<FigureEntry*>> printed;
    for (FigureLine& line : block.lines) {
      for (std::size_t algorithm = 0; algorithm < line.size(); ++algorithm) {
        all.push_back(&line[algorithm]);
        printed[layout_->wide ? algorithm : 0].push_back(all.back());
      }
    }
    const ColumnUnit unit = pick_unit(column, figures_of(all));
    block.title += unit.symbol.empty() ? "" : fmt::format(" ({})", unit.symbol);
    for (const auto& [number, entries] : printed) {
      const std::vector<std::string> texts = format_column(*column.kind, unit, figures_of(entries));
      for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        entries[entry]->text = texts[entry];
      }
    }
    for (FigureLine& line : block.lines) {
      mark_best(line, column.kind->better);
    }
    return block;
  }

  static std::vector<Figure> figures_of(std::span<FigureEntry* const> entries) {
    std::vector<Figure> figures(entries.size());
    std::ranges::transform(entries, figures.begin(), &FigureEntry::figure);
    return figures;
  }

  void append(Table& table, std::size_t row, const FigureEntry& entry) const {
    if (layout_->bold && entry.is_best) {
      table.bold.emplace(row, table.rows[row].size());
    }
    const bool is_set_aside = layout_->bold && entry.is_unfair && entry.figure.value;
    table.rows[row].push_back(is_set_aside ? "(" + entry.text + ")" : entry.text);
  }

  void add_long_row(Table& table, std::size_t line, std::size_t algorithm) const {
    std::vector<std::string>& names = table.rows.emplace_back();
    if (is_grouped_) {
      names.push_back(labels_[line]);
    }
    names.push_back(report_->algorithms[algorithm]);
    for (const FigureBlock& block : blocks_) {
      append(table, table.rows.size() - 1, block.lines[line][algorithm]);
    }
  }

  const Report* report_;
  const TableLayout* layout_;
  bool is_grouped_;
  /// This holds the results by group of queries and then by algorithm, with null for missing ones.
  std::vector<std::vector<const ReportRow*>> groups_;
  /// These label the table's lines: each group of queries, then any geometric mean and its bounds.
  std::vector<std::string> labels_;
  std::vector<FigureBlock> blocks_;
};

}  // namespace

void check_layout(const TableLayout& layout, const ReportSettings& settings) {
  const bool is_grouped = settings.by != Grouping::algorithm;
  if (layout.wide && !is_grouped) {
    throw Error(
        "a wide table has a row for each map, family or bucket; for a row for each algorithm, use "
        "--bold --booktabs");
  }
  for (const ChosenColumn& column : layout.columns) {
    if (column.kind->needs != ColumnNeeds::nothing && !settings.baseline) {
      throw Error(fmt::format("the column {} needs --baseline", column.kind->name));
    }
    if (column.kind->needs == ColumnNeeds::baseline_and_no_groups && is_grouped) {
      throw Error(
          fmt::format("the column {} is for --by algorithm; with groups, the geometric means stand "
                      "under speedup",
                      column.kind->name));
    }
  }
}

std::vector<std::string> layout_warnings(const Report& report, const TableLayout& layout) {
  std::vector<std::string> warnings;
  if (!layout.is_chosen()) {
    return warnings;
  }
  const std::vector<ChosenColumn> columns = columns_for(layout, report.settings);
  if ((shows_column(columns, "payoff") || shows_column(columns, "prepare")) &&
      std::ranges::any_of(report.rows, &ReportRow::is_cached)) {
    warnings.emplace_back(
        "an index came from --cache, so its preparation is its loading and not its build");
  }
  const std::size_t most = most_groups(report);
  for (const auto& [algorithm, mean] : report.geomeans) {
    if (mean.count < most) {
      warnings.push_back(fmt::format("the geometric mean of {} is of only {} of {} speed-ups",
                                     algorithm, mean.count, most));
    }
  }
  return warnings;
}

Table paper_table(const Report& report, const TableLayout& layout) {
  const PaperTableMaker maker(report, layout);
  return layout.wide ? maker.wide_table() : maker.long_table();
}

}  // namespace gridpath
