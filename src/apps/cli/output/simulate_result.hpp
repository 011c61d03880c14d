#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/checker.hpp"
#include "simulate/run.hpp"
#include "simulate/world.hpp"
#include "support/clock.hpp"

namespace gridpath::cli {

enum class SimulateFormat : std::uint8_t { text, json, mapf };

constexpr auto names_of(SimulateFormat) {
  return std::to_array<std::string_view>({"text", "json", "mapf"});
}

/// All that `simulate` reports.
struct SimulateResult {
  std::string map;
  std::string planner;
  const World* world = nullptr;
  /// As they were given.
  Rules rules;
  WorldRun run;
  Nanoseconds time = 0;
  std::optional<Nanoseconds> first_solution;
  /// What the checker found.
  Fault fault;
};

[[nodiscard]] std::string format_result(const SimulateResult& result, SimulateFormat format);

/// What a reader of the result in that format could be misled by.
[[nodiscard]] std::vector<std::string> warnings_about(const SimulateResult& result,
                                                      SimulateFormat format);

}  // namespace gridpath::cli
