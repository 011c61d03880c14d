#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "grid/area.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"

namespace gridpath {

/// Says where and when a dynamic scenario copies one of its patches onto the map.
struct Placement {
  /// The patch is applied just before the query in this row of the scenario.
  std::size_t before = 0;
  std::size_t patch = 0;
  Point corner;
};

/// Describes how the map of a dynamic scenario changes. The map starts with every cell free.
struct PatchScript {
  std::filesystem::path file;
  std::vector<Grid> patches;
  /// These say where and when each patch is copied onto the map, in the order of copying.
  std::vector<Placement> placements;

  [[nodiscard]] Area area_of(const Placement& placement) const {
    const Grid& patch = patches[placement.patch];
    return {placement.corner, placement.corner + Point{patch.width(), patch.height()}};
  }

  void apply(const Placement& placement, Grid& grid) const;
  [[nodiscard]] std::uint64_t hash() const;
};

/// Holds a map as it is at each row of a scenario. Without a script the map never changes.
class PatchedGrid {
 public:
  using Listener = std::function<void(Area)>;

  PatchedGrid(const Grid& first, const PatchScript* script)
      : first_(&first),
        script_(script),
        patched_(script == nullptr ? nullptr : std::make_unique<Grid>(first)) {}

  [[nodiscard]] bool is_dynamic() const { return script_ != nullptr; }
  /// Returns the current map, whose address stays the same as patches are applied.
  [[nodiscard]] const Grid& grid() const { return patched_ ? *patched_ : *first_; }

  /// Applies the patches due by the scenario's query `row`, and calls `on_patch` with each area.
  void advance_to(std::size_t row, const Listener& on_patch = [](Area) {});
  /// Restores the map as it was before any patch. Returns whether there was anything to undo.
  bool rewind();

 private:
  const Grid* first_;
  const PatchScript* script_;
  std::unique_ptr<Grid> patched_;
  std::size_t applied_ = 0;
};

}  // namespace gridpath
