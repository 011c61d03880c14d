#include "algorithms/hub/cells/merge.hpp"

#include <algorithm>

#include "support/platform.hpp"

namespace gridpath::cell_hub {

Merger::Merger(const Tables& tables) : tables_(&tables), best_(tables.labelled, {wall, wall}) {}

/// From the lowest anchor up. One that an earlier label reaches as cheaply has nothing to add.
template <Side Own>
void Merger::spread(Ascent& ascent) {
  const Key mask = tables_->hub_mask;
  std::array<double, 2>* const best = best_.data();
  spread_[Own].clear();
  for (const std::uint32_t anchor : ascent.anchors()) {
    const Ascent::Stop& stop = ascent.stops()[anchor];
    const double to_anchor = stop.cost;
    if (is_no_dearer(best[stop.node][Own], to_anchor)) {
      continue;
    }
    spread_[Own].push_back(&stop);
    double least = summit_.cost;
    for (const Key key : tables_->label_of(stop.node, Own)) {
      std::array<double, 2>& known = best[key & mask];
      const double cost = to_anchor + cost_in(key & ~mask);
      known[Own] = std::min(cost, known[Own]);
      if (Own == inward && cost + known[outward] < least) [[unlikely]] {
        least = cost + known[outward];
        summit_ = {least, static_cast<Node>(key & mask), {nullptr, &stop}};
      }
    }
  }
}

Summit Merger::best_hub(std::array<Ascent, 2>& ascents) {
  for (const Side side : {outward, inward}) {
    const std::span stops = ascents[side].stops();
    std::ranges::sort(ascents[side].anchors(), std::greater(),
                      [&](std::uint32_t stop) { return stops[stop].node; });
    for (const std::uint32_t stop : ascents[side].anchors()) {
      const Key* const keys = tables_->label_of(stops[stop].node, side).data();
      prefetch(keys);
      prefetch(keys + 8);
    }
  }
  summit_ = {};
  entries_read_ = 0;
  spread<outward>(ascents[outward]);
  spread<inward>(ascents[inward]);

  const Key mask = tables_->hub_mask;
  const Key hub = summit_.hub;
  std::array<double, 2>* const best = best_.data();
  double least = wall;
  for (const Side side : {outward, inward}) {
    for (const Ascent::Stop* const stop : spread_[side]) {
      entries_read_ += tables_->label_of(stop->node, side).size();
      for (const Key key : tables_->label_of(stop->node, side)) {
        best[key & mask][side] = wall;
        if ((key & mask) == hub && side == outward && stop->cost + cost_in(key & ~mask) < least) {
          least = stop->cost + cost_in(key & ~mask);
          summit_.stops[outward] = stop;
        }
      }
    }
  }
  return summit_;
}

}  // namespace gridpath::cell_hub
