#pragma once

#include <array>
#include <string_view>

#include "bench/records.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"

namespace gridpath {

/// Where a JSON document keeps the records of one type.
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

/// An object whose first key is `type`.
[[nodiscard]] Json to_json(const Record& record);

[[nodiscard]] Json to_json(const SummaryRow& row);

}  // namespace gridpath
