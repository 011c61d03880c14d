#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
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

/// Describes how the map of a dynamic scenario changes. Patches are laid on a map of free cells.
struct PatchScript {
  std::filesystem::path file;
  std::vector<Grid> patches;
  /// These say where and when each patch is copied onto the map, in the order of copying.
  std::vector<Placement> placements;
  /// True if a legend gave the patches terrain costs, which the scenario's listed costs may ignore.
  bool has_legend_costs = false;
  /// This tells the user what the reader assumed or ignored. It is empty if there is nothing.
  std::string note;

  [[nodiscard]] Area area_of(const Placement& placement) const {
    const Grid& patch = patches[placement.patch];
    return {placement.corner, placement.corner + Point{patch.width(), patch.height()}};
  }

  void apply(const Placement& placement, Grid& grid) const;
  /// True if any patch that is placed has terrain costs.
  [[nodiscard]] bool has_costs() const;
  /// Returns the map that the first query sees. It counts as terrain if any later patch has costs.
  [[nodiscard]] Grid first_map(Extent extent) const;
  [[nodiscard]] std::uint64_t hash() const;
};

/// Holds a map as it is at each row of a scenario. Without a script the map never changes.
class PatchedGrid {
 public:
  /// With a script, `first` must be its `first_map`.
  PatchedGrid(const Grid& first, const PatchScript* script);

  [[nodiscard]] bool is_dynamic() const { return script_ != nullptr; }
  /// Returns the current map, whose address stays the same as patches are applied.
  [[nodiscard]] const Grid& grid() const { return patched_ ? *patched_ : *first_; }

  /// True if a patch has yet to be applied before the scenario's query `row`.
  [[nodiscard]] bool is_behind(std::size_t row) const;
  /// Applies the patches due by the query `row`. Returns their areas, valid until the next change.
  std::span<const Area> advance_to(std::size_t row);
  /// Restores the first map. Returns areas that cover all that had changed, as `advance_to` does.
  std::span<const Area> rewind();

 private:
  const Grid* first_;
  const PatchScript* script_;
  std::unique_ptr<Grid> patched_;
  /// These count the placements that the first map holds, and those that the current map holds.
  std::size_t in_first_ = 0;
  std::size_t applied_ = 0;
  std::vector<Area> changed_;
};

}  // namespace gridpath
