#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "report/paper_table.hpp"
#include "report/report.hpp"

namespace gridpath {

enum class ReportFormat : std::uint8_t { text, markdown, latex, csv, json, github_benchmark };

constexpr auto names_of(ReportFormat) {
  return std::to_array<std::string_view>(
      {"text", "markdown", "latex", "csv", "json", "github-benchmark"});
}

[[nodiscard]] std::string encode_instances(std::span<const InstanceRecord> instances,
                                           std::span<const std::string> warnings,
                                           ReportFormat format, bool booktabs = false);

std::string encode_report(const Report& report, ReportFormat format,
                          const TableLayout& layout = {});

}  // namespace gridpath
