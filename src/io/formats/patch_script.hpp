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

/// A patch, laid on the map before a query.
struct Placement {
  /// The query's row.
  std::size_t before = 0;
  std::size_t patch = 0;
  Point corner;
};

/// How the map of a dynamic scenario changes. It starts with every cell free.
struct PatchScript {
  std::filesystem::path file;
  std::vector<Grid> patches;
  /// In order.
  std::vector<Placement> placements;

  [[nodiscard]] Area area_of(const Placement& placement) const {
    const Grid& patch = patches[placement.patch];
    return {placement.corner, placement.corner + Point{patch.width(), patch.height()}};
  }

  void apply(const Placement& placement, Grid& grid) const;
  [[nodiscard]] std::uint64_t hash() const;
};

/// A map as each row of a scenario sees it. Without a script it never changes.
class PatchedGrid {
 public:
  using Listener = std::function<void(Area)>;

  PatchedGrid(const Grid& first, const PatchScript* script)
      : first_(&first),
        script_(script),
        patched_(script == nullptr ? nullptr : std::make_unique<Grid>(first)) {}

  [[nodiscard]] bool is_dynamic() const { return script_ != nullptr; }
  /// Stays at one address.
  [[nodiscard]] const Grid& grid() const { return patched_ ? *patched_ : *first_; }

  /// Lays the patches that come before a row, and tells of each.
  void advance_to(std::size_t row, const Listener& on_patch = [](Area) {});
  /// Returns whether there was anything to undo.
  bool rewind();

 private:
  const Grid* first_;
  const PatchScript* script_;
  std::unique_ptr<Grid> patched_;
  std::size_t applied_ = 0;
};

}  // namespace gridpath
