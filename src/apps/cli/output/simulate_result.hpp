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

struct SimulateResult {
  std::string map;
  std::string planner;
  const World* world = nullptr;
  /// These are the rules as the user gave them, before wall margins were applied to the map.
  Rules rules;
  WorldRun run;
  Nanoseconds time = 0;
  std::optional<Nanoseconds> first_solution;
  /// This is the error that the checker found in the run, if any.
  Fault fault;
};

[[nodiscard]] std::string format_result(const SimulateResult& result, SimulateFormat format);

/// Returns warnings if the run was interrupted, or if `format` would misrepresent it.
[[nodiscard]] std::vector<std::string> warnings_about(const SimulateResult& result,
                                                      SimulateFormat format);

}  // namespace gridpath::cli
