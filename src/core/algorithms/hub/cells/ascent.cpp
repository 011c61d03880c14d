#include "algorithms/hub/cells/ascent.hpp"

#include <algorithm>

#include "support/platform.hpp"

namespace gridpath::cell_hub {

namespace {

/// In a shorter ascent, looking for stalls takes more time than it saves.
constexpr std::size_t many_stops = 16;

}  // namespace

Ascent::Ascent(const Tables& tables, Side side)
    : tables_(&tables), side_(side), places_(tables.node_count()) {}

void Ascent::start(Node end) {
  stops_.clear();
  anchors_.clear();
  waiting_.clear();
  add({0, end, 0, 0});
}

bool Ascent::advance() {
  if (waiting_.empty()) {
    return false;
  }
  std::ranges::pop_heap(waiting_);
  const std::uint32_t below = places_[waiting_.back()];
  waiting_.pop_back();
  const Stop from = stops_[below];
  if (stops_.size() > many_stops && is_stalled(from)) {
    return true;
  }
  const std::uint32_t* const arcs = &tables_->first_arcs[tables_->rung(from.node, side_)];
  for (std::uint32_t arc = arcs[0]; arc < arcs[1]; ++arc) {
    const Stop stop{from.cost + cost_in(tables_->arcs[arc].cost), tables_->arcs[arc].head, below,
                    arc};
    if (find(stop.node) == nullptr) {
      add(stop);
    } else if (Stop& known = stops_[places_[stop.node]]; stop.cost < known.cost) {
      known = stop;
    }
  }
  if (!waiting_.empty()) {
    prefetch(&tables_->arcs[tables_->first_arcs[tables_->rung(waiting_.front(), side_)]]);
  }
  return true;
}

/// Whether a way down from a higher stop is as cheap, so that no needed path climbs through this.
bool Ascent::is_stalled(const Stop& stop) const {
  const std::uint32_t* const arcs = &tables_->first_arcs[tables_->rung(stop.node, side_ ^ 1)];
  return std::any_of(&tables_->arcs[arcs[0]], &tables_->arcs[arcs[1]], [&](const Arc& arc) {
    const Stop* const higher = find(arc.head);
    return higher != nullptr && is_no_dearer(higher->cost + cost_in(arc.cost), stop.cost);
  });
}

void Ascent::add(const Stop& stop) {
  const auto place = static_cast<std::uint32_t>(stops_.size());
  const std::size_t rung = tables_->rung(stop.node, side_);
  places_[stop.node] = place;
  stops_.push_back(stop);
  if (stop.node < tables_->labelled) {
    prefetch(&tables_->first_entries[rung]);
    anchors_.push_back(place);
  } else {
    prefetch(&tables_->first_arcs[rung]);
    waiting_.push_back(stop.node);
    std::ranges::push_heap(waiting_);
  }
}

void Ascent::trace(const Stop& stop, std::vector<std::uint32_t>& arcs) const {
  const auto first = std::ssize(arcs);
  for (const Stop* at = &stop; at != stops_.data(); at = &stops_[at->below]) {
    arcs.push_back(at->arc);
  }
  std::reverse(arcs.begin() + first, arcs.end());
}

}  // namespace gridpath::cell_hub
