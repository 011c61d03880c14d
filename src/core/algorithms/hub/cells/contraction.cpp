#include "algorithms/hub/common/contraction.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "algorithms/hub/cells/build.hpp"
#include "algorithms/hub/cells/witness_search.hpp"

namespace gridpath::hub::cells {
namespace {

/// Contraction ends when only one node in this many is left.
constexpr std::size_t kept_share = 16;
/// A node with more edges is not contracted, since a witness search takes time cubic in them.
constexpr std::size_t most_edges = 48;
/// A node's contraction priority is this times its shortcuts per removed edge, plus its depth.
constexpr float growth_weight = 6;

/// Returns a small addition to a cell's contraction priority, which breaks ties in an area of one
/// cost: cells whose coordinates are multiples of higher powers of two are contracted later.
float lattice_bonus(Point cell) {
  const int across = std::countr_zero(static_cast<unsigned>(cell.x | 64));
  const int down = std::countr_zero(static_cast<unsigned>(cell.y | 64));
  return static_cast<float>(across + down + std::min(across, down)) / 20;
}

/// A shortcut joins two neighbours of a contracted node. `from` and `to` index the node's edges to
/// them. `there` is set if it is needed in that direction, and `back` if in the opposite one.
struct Shortcut {
  std::uint8_t from;
  std::uint8_t to;
  bool there;
  bool back;
};

/// This tells `Contractor` how to order and contract the cells.
class CellStrategy {
 public:
  struct Plan {
    Edges upward;
    std::vector<Shortcut> shortcuts;
  };

  CellStrategy(CellGraph& cell_graph, const std::vector<std::uint8_t>& contracted)
      : cell_graph_(&cell_graph), witness_search_(cell_graph, contracted) {}

  [[nodiscard]] bool may_contract(Node node) const {
    return cell_graph_->edges[node].size() <= most_edges;
  }

  /// Returns the ratio of the shortcuts that contracting `node` would add to the edges that it
  /// would remove.
  float growth(Node node) {
    int added = 0;
    for_each_pair(node, [&](Shortcut shortcut) {
      added += static_cast<int>(shortcut.there) + static_cast<int>(shortcut.back);
    });
    return static_cast<float>(added) /
           static_cast<float>(2 * (cell_graph_->edges[node].size() + 1));
  }

  [[nodiscard]] float priority(Node node, float growth, std::uint32_t depth) const {
    return (growth_weight * growth) + static_cast<float>(depth) +
           lattice_bonus(cell_graph_->cells[node]);
  }

  Plan plan(Node node) {
    Plan result;
    for_each_pair(node, [&](Shortcut shortcut) {
      if (shortcut.there || shortcut.back) {
        result.shortcuts.push_back(shortcut);
      }
    });
    result.upward = witness_search_.edges();
    return result;
  }

  void apply(Node node, Plan planned) {
    for (const Shortcut shortcut : planned.shortcuts) {
      const Edge& from = planned.upward[shortcut.from];
      add_shortcut(cell_graph_->edges, from.head,
                   joined(from, planned.upward[shortcut.to], shortcut));
    }
    std::erase_if(planned.upward, std::mem_fn(&Edge::is_closed));
    cell_graph_->edges[node] = Edges(planned.upward.begin(), planned.upward.end());
  }

 private:
  /// Calls `visit` with a `Shortcut` for each pair of `node`'s edges, whether it is needed or not.
  template <class Visit>
  void for_each_pair(Node node, Visit visit) {
    witness_search_.run(node);
    for (std::size_t from = 0; from < witness_search_.edges().size(); ++from) {
      for (std::size_t to = 0; to < from; ++to) {
        const bool there = witness_search_.needs_shortcut(from, to);
        visit(Shortcut{static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), there,
                       cell_graph_->sides == 1 ? there : witness_search_.needs_shortcut(to, from)});
      }
    }
  }

  /// Returns the edge for a shortcut from the head of `from` to the head of `to`.
  Edge joined(const Edge& from, const Edge& to, Shortcut shortcut) {
    const Edge first = from.reversed(0);
    Edge edge{{wall, wall}, {}, to.head};
    for (const Side side : {forward, backward}) {
      if (side == forward ? shortcut.there : shortcut.back) {
        edge.costs[side] = first.costs[side] + to.costs[side];
        edge.paths[side] = side < cell_graph_->sides
                               ? cell_graph_->paths.join(first.paths[side], to.paths[side])
                               : edge.paths[forward];
      }
    }
    return edge;
  }

  CellGraph* cell_graph_;
  WitnessSearch witness_search_;
};

}  // namespace

Node contract_to_core(CellGraph& cell_graph, const Job& job) {
  const std::size_t nodes = cell_graph.edges.size();
  Contractor<CellStrategy, Edge> contractor(cell_graph, cell_graph.edges, job);
  std::vector<Node> order;
  while (contractor.remaining().size() > nodes / kept_share) {
    const std::vector<Node> round = contractor.run_round();
    order.insert(order.end(), round.rbegin(), round.rend());
    if (round.size() <= contractor.remaining().size() / 200) {
      break;
    }
    job.report(static_cast<double>(order.size()) / static_cast<double>(nodes));
  }
  order.insert(order.end(), contractor.remaining().rbegin(), contractor.remaining().rend());
  std::ranges::reverse(order);
  const auto left = static_cast<Node>(contractor.remaining().size());
  renumber(cell_graph, order);
  return left;
}

}  // namespace gridpath::hub::cells
