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

std::uint64_t PatchScript::hash() const {
  std::vector<std::uint64_t> hashes(patches.size());
  std::ranges::transform(patches, hashes.begin(), hash_of);
  static_assert(std::has_unique_object_representations_v<Placement>);
  Checksum checksum;
  checksum.add(hashes.data(), std::span(hashes).size_bytes());
  checksum.add(placements.data(), std::span(placements).size_bytes());
  return checksum.value();
}

void PatchedGrid::advance_to(std::size_t row, const Listener& on_patch) {
  while (script_ != nullptr && applied_ < script_->placements.size() &&
         script_->placements[applied_].before <= row) {
    const Placement& placement = script_->placements[applied_++];
    script_->apply(placement, *patched_);
    on_patch(script_->area_of(placement));
  }
}

bool PatchedGrid::rewind() {
  if (applied_ > 0) {
    *patched_ = *first_;
  }
  return std::exchange(applied_, 0) > 0;
}

}  // namespace gridpath
