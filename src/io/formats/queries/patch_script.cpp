#include "formats/queries/patch_script.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "files/checksum.hpp"

namespace gridpath {

void PatchScript::apply(const Placement& placement, Grid& grid) const {
  const Grid& patch = patches[placement.patch];
  for_each_point(patch.extent(),
                 [&](Point cell) { grid.set_cost(placement.corner + cell, patch.cost(cell)); });
}

bool PatchScript::has_costs() const {
  return std::ranges::any_of(placements, [this](const Placement& placement) {
    return patches[placement.patch].has_costs();
  });
}

Grid PatchScript::first_map(Extent extent) const {
  CellCosts costs = Grid(extent).costs();
  if (has_costs()) {
    costs.expect_to_vary();
  }
  Grid map(extent, std::move(costs));
  for (const Placement& placement : placements) {
    if (placement.before == 0) {
      apply(placement, map);
    }
  }
  return map;
}

std::uint64_t PatchScript::hash() const {
  std::vector<std::uint64_t> hashes(patches.size());
  std::ranges::transform(patches, hashes.begin(), hash_of);
  static_assert(std::has_unique_object_representations_v<Placement>);
  Checksum checksum;
  checksum.add(hashes.data(), std::span(hashes).size_bytes());
  checksum.add(placements.data(), std::span(placements).size_bytes());
  return checksum.value();
}

PatchedGrid::PatchedGrid(const Grid& first, const PatchScript* script)
    : first_(&first), script_(script) {
  if (script != nullptr) {
    patched_ = std::make_unique<Grid>(first);
    applied_ = in_first_ = std::ranges::count(script->placements, 0U, &Placement::before);
  }
}

bool PatchedGrid::is_behind(std::size_t row) const {
  return script_ != nullptr && applied_ < script_->placements.size() &&
         script_->placements[applied_].before <= row;
}

std::span<const Area> PatchedGrid::advance_to(std::size_t row) {
  changed_.clear();
  while (is_behind(row)) {
    const Placement& placement = script_->placements[applied_++];
    script_->apply(placement, *patched_);
    changed_.push_back(script_->area_of(placement));
  }
  return changed_;
}

std::span<const Area> PatchedGrid::rewind() {
  changed_.clear();
  std::size_t cells = 0;
  while (applied_ > in_first_) {
    cells += changed_.emplace_back(script_->area_of(script_->placements[--applied_]))
                 .extent()
                 .cell_count();
  }
  if (!changed_.empty()) {
    *patched_ = *first_;
  }
  if (cells > first_->extent().cell_count()) {
    changed_.assign(1, whole(first_->extent()));
  }
  return changed_;
}

}  // namespace gridpath
