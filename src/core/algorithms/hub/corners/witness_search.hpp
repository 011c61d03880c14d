#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "algorithms/hub/corners/corner_graph.hpp"
#include "support/sort.hpp"

namespace gridpath::hub::corners {

/// A shortcut takes the place of two arcs when the corner between them is contracted.
struct Shortcut {
  Node tail;
  Arc arc;
};

/// The witness search (Geisberger et al., 2008) finds the shortcuts that contracting a corner
/// needs. A witness is a path between two of the corner's neighbours that avoids it and is no
/// longer. Each thread has its own search.
class WitnessSearch {
 public:
  /// Searches the graph `arcs` by paths that avoid every corner flagged in `contracted`.
  WitnessSearch(const std::vector<Arcs>& arcs, const std::vector<std::uint8_t>& contracted)
      : arcs_(&arcs), contracted_(&contracted), distance_(arcs.size(), Metric::too_long) {}

  /// Returns a shortcut for each pair of `middle`'s neighbours with no equally short path that
  /// avoids it. Each search expands at most `effort` corners; too few give needless shortcuts, but
  /// never lose one. For an estimate, only one in `stride` of the neighbours is taken.
  [[nodiscard]] const std::vector<Shortcut>& shortcuts_for(Node middle, int effort,
                                                           std::size_t stride = 1) {
    shortcuts_.clear();
    by_length_ = (*arcs_)[middle];
    sort_range(by_length_, {}, [](const Arc& arc) { return std::pair(arc.length, arc.head); });
    for (std::size_t index = 0; index * stride < by_length_.size(); ++index) {
      by_length_[index] = by_length_[index * stride];
    }
    by_length_.resize((by_length_.size() + stride - 1) / stride);
    for (std::size_t index = 1; index < by_length_.size(); ++index) {
      const Arc& in = by_length_[index];
      search(in.head, middle, in.length + by_length_[index - 1].length, effort);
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

 private:
  void search(Node source, Node avoided, Length radius, int effort) {
    for (const Node node : reached_) {
      distance_[node] = Metric::too_long;
    }
    reached_.assign(1, source);
    distance_[source] = 0;
    open_.assign(1, {0, source});
    while (effort > 0 && !open_.empty()) {
      const auto [length, node] = open_.back();
      open_.pop_back();
      if (length == distance_[node]) {
        relax(node, avoided, radius, --effort);
      }
    }
  }

  void relax(Node tail, Node avoided, Length radius, std::size_t effort) {
    for (const Arc& arc : (*arcs_)[tail]) {
      const Length length = distance_[tail] + arc.length;
      if (length < distance_[arc.head] && length <= radius && arc.head != avoided &&
          (*contracted_)[arc.head] == 0) {
        distance_[arc.head] = length;
        reached_.push_back(arc.head);
        const auto is_nearer = [length](const auto& other) { return other.first <= length; };
        if (open_.size() < effort) {
          open_.emplace(std::ranges::find_if(open_, is_nearer), length, arc.head);
        } else if (effort > 0 && length < open_.front().first) {
          const auto place = std::ranges::find_if(open_, is_nearer);
          *std::move(open_.begin() + 1, place, open_.begin()) = {length, arc.head};
        }
      }
    }
  }

  /// True if the last search found a path to `target` of at most `length`. It also looks one arc
  /// back from the target, which is far cheaper than searching one arc further.
  [[nodiscard]] bool has_witness(Node target, Length length) const {
    return distance_[target] <= length ||
           std::ranges::any_of((*arcs_)[target], [&](const Arc& arc) {
             return distance_[arc.head] + arc.length <= length;
           });
  }

  const std::vector<Arcs>* arcs_;
  const std::vector<std::uint8_t>* contracted_;
  std::vector<Length> distance_;
  std::vector<Node> reached_;
  /// The open list keeps only as many of the nearest corners as may still be expanded, with the
  /// nearest last.
  std::vector<std::pair<Length, Node>> open_;
  Arcs by_length_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace gridpath::hub::corners
