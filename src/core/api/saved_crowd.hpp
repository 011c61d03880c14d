#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "grid/rules.hpp"
#include "multiagent/crowd/crowd_setup.hpp"

namespace gridpath {

/// This is what the bytes of `Crowd::save` hold. docs/formats.md has the layout.
struct SavedCrowd {
  /// Throws an `Error` unless the bytes are whole, and of a format that this release knows.
  [[nodiscard]] static SavedCrowd read(std::span<const std::byte> bytes);
  [[nodiscard]] std::vector<std::byte> write();

  std::string planner;
  std::uint64_t seed = 0;
  OwnedRules rules;
  UnitId next_number = 0;
  multiagent::CrowdSetup setup;
  /// This is the rest of the engine's state. It is left empty if another release wrote it.
  std::vector<std::byte> planning;
};

}  // namespace gridpath
