#pragma once

#include <algorithm>
#include <queue>
#include <span>
#include <vector>

#include "algorithms/hub/corners/query_end.hpp"
#include "algorithms/hub/corners/tables.hpp"
#include "support/platform.hpp"

namespace gridpath::hub::corners {

/// The upward search of a contraction hierarchy (Geisberger et al., 2008) runs from the jump points
/// of one end of a query as far as the corners that have full labels.
class UpwardSearch {
 public:
  explicit UpwardSearch(const Tables& tables) : tables_(&tables), steps_(tables.records.size()) {}

  /// Returns every corner that the search reaches, each with its label. The result is valid until
  /// the next run.
  [[nodiscard]] std::span<const AccessNode> run(std::span<const AccessNode> jump_points) {
    access_nodes_.clear();
    steps_.clear();
    for (const AccessNode& first : jump_points) {
      reach({.node = first.label_or_rank}, first.distance, first.jump_point);
    }
    while (!open_.empty()) {
      const Node node = open_.top();
      open_.pop();
      const std::uint32_t parent = steps_.index_of(node);
      const AccessNode from = access_nodes_[parent];
      if (is_stalled(node, from.distance)) {
        continue;
      }
      for (auto place = tables_->records[node].first_arc;
           place < tables_->records[node + 1].first_arc; ++place) {
        const UpwardArc& arc = tables_->arcs[place];
        if (const Length distance = from.distance + arc.length; distance < Metric::too_long) {
          reach({arc.head, parent, arc.arc_path}, distance, from.jump_point);
        }
      }
    }
    return access_nodes_;
  }

  /// Appends to `arc_paths` the index of the stored path of each arc from the query's jump point up
  /// to the corner that has index `access` in the result of `run`.
  void trace(std::uint32_t access, std::vector<std::uint32_t>& arc_paths) const {
    if (const Step& step = steps_[access]; step.arc_path != 0) {
      trace(step.parent, arc_paths);
      arc_paths.push_back(step.arc_path);
    }
  }

 private:
  /// Records by which arc, and from which earlier step, the search reached the corner `node`.
  struct Step {
    Node node;
    std::uint32_t parent;
    /// This locates the arc's path in `Tables::arc_paths`. It is 0 where the search started.
    std::uint32_t arc_path;
  };

  /// True if a path down from a higher corner reaches `node` in at most `distance`, so that the
  /// search need not go on from it. The literature calls this stall-on-demand.
  [[nodiscard]] bool is_stalled(Node node, Length distance) const {
    const UpwardArc* const arcs = tables_->arcs.data();
    return std::any_of(arcs + tables_->records[node].first_arc,
                       arcs + tables_->records[node + 1].first_arc, [&](const UpwardArc& arc) {
                         return steps_.contains(arc.head) &&
                                access_nodes_[steps_.index_of(arc.head)].distance + arc.length <=
                                    distance;
                       });
  }

  void reach(Step step, Length distance, PackedPoint jump_point) {
    const NodeRecord& record = tables_->records[step.node];
    if (!steps_.contains(step.node)) {
      steps_.add(step);
      access_nodes_.push_back({distance, jump_point, record.label});
      prefetch(&tables_->labels[record.label]);
      if (record.first_arc < tables_->records[step.node + 1].first_arc) {
        open_.push(step.node);
      }
    } else if (const std::uint32_t place = steps_.index_of(step.node);
               distance < access_nodes_[place].distance) {
      steps_[place] = step;
      access_nodes_[place] = {distance, jump_point, record.label};
    }
  }

  const Tables* tables_;
  std::vector<AccessNode> access_nodes_;
  NodeSet<Step> steps_;
  /// The open list is a heap with the lowest-ranked node on top, since no later arc can improve
  /// that node's distance.
  std::priority_queue<Node> open_;
};

}  // namespace gridpath::hub::corners
