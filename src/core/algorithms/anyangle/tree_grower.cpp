#include "algorithms/anyangle/tree_grower.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gridpath::plane {

TreeGrower::TreeGrower(const SightGraph& sights, const Cover& cover)
    : sights_(&sights),
      cover_(&cover),
      scanner_(sights.corners().floor(), true),
      visits_(sights.corners().size()),
      layouts_(visits_.size()),
      from_root_(visits_.size(), far) {}

std::vector<Branch> TreeGrower::grow(CornerId root) {
  for (const CornerId corner : touched_) {
    visits_[corner] = {};
  }
  for (const auto [distance, hub] : cover_->entries[root]) {
    from_root_[hub] = distance;
  }
  search(root);
  for (const Cover::Entry& entry : cover_->entries[root]) {
    from_root_[entry.hub] = far;
  }
  return lay_out();
}

void TreeGrower::search(CornerId root) {
  touched_.assign(1, root);
  reached_.assign(1, root);
  visits_[root] = {.distance = 0, .is_closed = true, .passes_ends = true};
  open_.clear();
  const Corner origin = sights_->corners()[root];
  for (const Point spot : scanner_.scan_around(origin.spot)) {
    offer(root, sights_->corners().sight_of(origin.spot, spot),
          origin.bearing_of(spot - origin.spot).side != Bearing::head_on);
  }
  while (!open_.empty()) {
    const CornerId corner = open_.pop().note;
    Visit& visit = visits_[corner];
    if (std::exchange(visit.is_closed, true) || (visit.parent != root && is_covered(corner))) {
      continue;
    }
    reached_.push_back(corner);
    if (visit.arrival.side != Bearing::head_on) {
      sights_->for_each_after(corner, visit.arrival, scanner_,
                              [&](const Sight& sight) { offer(corner, sight, visit.passes_ends); });
    }
  }
}

void TreeGrower::offer(CornerId from, const Sight& sight, bool passes_root) {
  Visit& visit = visits_[sight.corner];
  const Distance distance = visits_[from].distance + sight.length;
  if (distance < visit.distance && !cover_->is_hub[sight.corner]) {
    touched_.push_back(sight.corner);
    visit = {distance, from, sight.arrival, false,
             passes_root && sight.arrival.side != Bearing::head_on};
    open_.push({distance, {}, sight.corner});
  }
}

/// The latest hubs are the nearest, and so the likeliest.
bool TreeGrower::is_covered(CornerId corner) const {
  const std::vector<Cover::Entry>& entries = cover_->entries[corner];
  return std::any_of(entries.rbegin(), entries.rend(),
                     [this, own = visits_[corner].distance](const Cover::Entry& entry) {
                       return from_root_[entry.hub] + entry.distance <= own;
                     });
}

std::vector<Branch> TreeGrower::lay_out() {
  kept_.clear();
  for (const CornerId corner : reached_) {
    if (visits_[corner].passes_ends) {
      kept_.push_back(corner);
      layouts_[corner] = {.size = 1, .largest_child = no_corner};
    }
  }
  for (std::size_t place = kept_.size() - 1; place > 0; --place) {
    const CornerId corner = kept_[place];
    Layout& parent = layouts_[visits_[corner].parent];
    parent.size += layouts_[corner].size;
    if (parent.largest_child == no_corner ||
        layouts_[corner].size > layouts_[parent.largest_child].size) {
      parent.largest_child = corner;
    }
  }
  std::vector<Branch> tree(kept_.size());
  for (const CornerId corner : kept_) {
    Layout& own = layouts_[corner];
    std::uint32_t parent_place = 0;
    if (corner != kept_.front()) {
      Layout& parent = layouts_[visits_[corner].parent];
      parent_place = parent.place;
      own.place = parent.largest_child == corner
                      ? parent.place + 1
                      : std::exchange(parent.free_place, parent.free_place + own.size);
    }
    own.free_place =
        own.place + 1 + (own.largest_child == no_corner ? 0 : layouts_[own.largest_child].size);
    tree[own.place] = {corner, parent_place, own.size};
  }
  return tree;
}

}  // namespace gridpath::plane
