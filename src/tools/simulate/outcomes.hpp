#pragma once

#include <optional>
#include <span>

#include "gridpath/crowd.hpp"
#include "simulate/prospects.hpp"
#include "simulate/run.hpp"

namespace gridpath {

[[nodiscard]] constexpr bool has_settled(UnitStatus status) {
  return status == UnitStatus::idle || status == UnitStatus::arrived ||
         status == UnitStatus::caught;
}

/// How things stood when a run ended.
struct Ending {
  const World* world = nullptr;
  const Grid* map = nullptr;
  std::span<const std::optional<Point>> goals;
  std::span<const UnitState> units;
  bool has_stalled = false;
  bool ran_out_of_time = false;
  /// What came of one plan for all, if that was tried.
  std::optional<Status> planned;
};

/// Gives each unit its fate, and the reason for a bad one.
void conclude(const Ending& ending, Prospects& prospects, WorldRun& run);

}  // namespace gridpath
