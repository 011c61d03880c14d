#include "algorithms/hub/corners/shortcut_finder.hpp"

#include <algorithm>

namespace gridpath::hub {

ShortcutFinder::ShortcutFinder(const std::vector<Arcs>& arcs,
                               const std::vector<std::uint8_t>& leaving)
    : arcs_(&arcs), leaving_(&leaving), distance_(arcs.size(), Metric::too_long) {}

const std::vector<Shortcut>& ShortcutFinder::shortcuts_for(Node middle, int effort,
                                                           std::size_t stride) {
  shortcuts_.clear();
  by_length_ = (*arcs_)[middle];
  std::ranges::sort(by_length_, {}, [](const Arc& arc) { return std::pair(arc.length, arc.head); });
  for (std::size_t index = 0; index * stride < by_length_.size(); ++index) {
    by_length_[index] = by_length_[index * stride];
  }
  by_length_.resize((by_length_.size() + stride - 1) / stride);
  for (std::size_t index = 1; index < by_length_.size(); ++index) {
    const Arc& in = by_length_[index];
    spread(in.head, middle, in.length + by_length_[index - 1].length, effort);
    for (const Arc& out : std::span(by_length_).first(index)) {
      const Length length = in.length + out.length;
      if (length < Metric::too_long && !has_witness(out.head, length)) {
        shortcuts_.push_back({in.head,
                              {length, out.head, middle, in.hops + out.hops, in.first_moves_back,
                               out.first_moves_back}});
      }
    }
  }
  return shortcuts_;
}

void ShortcutFinder::spread(Node source, Node avoided, Length radius, int effort) {
  for (const Node node : reached_) {
    distance_[node] = Metric::too_long;
  }
  reached_.assign(1, source);
  distance_[source] = 0;
  nearest_.assign(1, {0, source});
  while (effort > 0 && !nearest_.empty()) {
    const auto [length, node] = nearest_.back();
    nearest_.pop_back();
    if (length == distance_[node]) {
      relax(node, avoided, radius, --effort);
    }
  }
}

void ShortcutFinder::relax(Node tail, Node avoided, Length radius, std::size_t effort) {
  for (const Arc& arc : (*arcs_)[tail]) {
    const Length length = distance_[tail] + arc.length;
    if (length < distance_[arc.head] && length <= radius && arc.head != avoided &&
        (*leaving_)[arc.head] == 0) {
      distance_[arc.head] = length;
      reached_.push_back(arc.head);
      const auto is_nearer = [length](const auto& other) { return other.first <= length; };
      if (nearest_.size() < effort) {
        nearest_.emplace(std::ranges::find_if(nearest_, is_nearer), length, arc.head);
      } else if (effort > 0 && length < nearest_.front().first) {
        const auto place = std::ranges::find_if(nearest_, is_nearer);
        *std::move(nearest_.begin() + 1, place, nearest_.begin()) = {length, arc.head};
      }
    }
  }
}

/// Looks one arc back from the target, which is far cheaper than spreading one arc further.
bool ShortcutFinder::has_witness(Node target, Length length) const {
  return distance_[target] <= length || std::ranges::any_of((*arcs_)[target], [&](const Arc& arc) {
           return distance_[arc.head] + arc.length <= length;
         });
}

}  // namespace gridpath::hub
