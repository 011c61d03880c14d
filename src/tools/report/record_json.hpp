#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "bench/records.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"

namespace gridpath {

/// In a JSON result file, the records of this `type` are stored under this top-level `key`.
struct DocumentSection {
  std::string_view key;
  std::string_view type;
};

inline constexpr auto document_sections = std::to_array<DocumentSection>({{"run", "run"},
                                                                          {"queries", "query"},
                                                                          {"prepares", "prepare"},
                                                                          {"passes", "pass"},
                                                                          {"skipped", "skipped"},
                                                                          {"instances", "instance"},
                                                                          {"end", "end"}});

/// Returns the record as an object whose first key is `type`.
[[nodiscard]] Json to_json(const Record& record);

[[nodiscard]] Json to_json(const SummaryRow& row);

std::string csv_header(const Json& object);
/// Returns the values of a flat object as a line of CSV. A null gives an empty field.
std::string csv_row(const Json& object);

/// Summarises `mapf` results over their scenarios: a row for each map, planner and agent count.
[[nodiscard]] Json instance_rows(std::span<const InstanceRecord> instances);

}  // namespace gridpath
