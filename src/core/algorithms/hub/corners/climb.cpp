#include "algorithms/hub/corners/climb.hpp"

#include <algorithm>

#include "support/platform.hpp"

namespace gridpath::hub {

Climb::Climb(const Tables& tables) : tables_(&tables), places_(tables.rungs.size()) {}

std::span<const Anchor> Climb::run(std::span<const Anchor> jump_points) {
  anchors_.clear();
  steps_.clear();
  for (const Anchor& first : jump_points) {
    reach({.node = first.note}, first.distance, first.jump_point);
  }
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_);
    const Node node = waiting_.back();
    waiting_.pop_back();
    const Anchor from = anchors_[places_[node]];
    if (is_stalled(node, from.distance)) {
      continue;
    }
    for (auto place = tables_->rungs[node].first_arc; place < tables_->rungs[node + 1].first_arc;
         ++place) {
      const UpwardArc& arc = tables_->arcs[place];
      if (const Length distance = from.distance + arc.length; distance < Metric::too_long) {
        reach({arc.head, places_[node], arc.stretch}, distance, from.jump_point);
      }
    }
  }
  return anchors_;
}

/// Whether a way down from a higher corner is as short, so that no needed path climbs through this.
bool Climb::is_stalled(Node node, Length distance) const {
  const UpwardArc* const arcs = tables_->arcs.data();
  return std::any_of(arcs + tables_->rungs[node].first_arc,
                     arcs + tables_->rungs[node + 1].first_arc, [&](const UpwardArc& arc) {
                       return has_reached(arc.head) &&
                              anchors_[places_[arc.head]].distance + arc.length <= distance;
                     });
}

bool Climb::has_reached(Node node) const {
  return places_[node] < steps_.size() && steps_[places_[node]].node == node;
}

void Climb::reach(Step step, Length distance, PackedPoint jump_point) {
  std::uint32_t& place = places_[step.node];
  const Rung& rung = tables_->rungs[step.node];
  if (!has_reached(step.node)) {
    place = static_cast<std::uint32_t>(steps_.size());
    steps_.push_back(step);
    anchors_.push_back({distance, jump_point, rung.label});
    prefetch(&tables_->labels[rung.label]);
    if (rung.first_arc < tables_->rungs[step.node + 1].first_arc) {
      waiting_.push_back(step.node);
      std::ranges::push_heap(waiting_);
    }
  } else if (distance < anchors_[place].distance) {
    steps_[place] = step;
    anchors_[place] = {distance, jump_point, rung.label};
  }
}

void Climb::trace(std::uint32_t anchor, std::vector<std::uint32_t>& stretches) const {
  if (const Step& step = steps_[anchor]; step.stretch != 0) {
    trace(step.anchor_below, stretches);
    stretches.push_back(step.stretch);
  }
}

}  // namespace gridpath::hub
