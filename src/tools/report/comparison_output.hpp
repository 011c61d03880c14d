#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "report/comparison.hpp"

namespace gridpath {

enum class ComparisonFormat : std::uint8_t { text, markdown, json };

constexpr auto names_of(ComparisonFormat) {
  return std::to_array<std::string_view>({"text", "markdown", "json"});
}

std::string encode_comparison(const Comparison& comparison, ComparisonFormat format);

/// A test case for each algorithm and check. An inconclusive one is skipped.
std::string encode_junit(const Comparison& comparison);

}  // namespace gridpath
