#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "algorithms/hub/cells/cell_graph.hpp"
#include "support/page_array.hpp"

namespace gridpath::hub::cells {

/// The witness search (Geisberger et al., 2008) finds the shortcuts that contracting a node needs.
/// It fills a table with the costs of witnesses, which are paths between the node's neighbours that
/// avoid it. It may ask for needless shortcuts, but never for too few. Each thread has its own.
class WitnessSearch {
 public:
  /// `contracted` flags the nodes of the current round, which are contracted in order of number. A
  /// path may pass a flagged node only if its number is higher than that of the node in hand.
  WitnessSearch(const CellGraph& cell_graph, const std::vector<std::uint8_t>& contracted)
      : cell_graph_(&cell_graph), contracted_(&contracted), slots_(cell_graph.edges.size()) {}

  /// Finds paths between the neighbours of `middle` that avoid it, for the calls below to report.
  void run(Node middle) {
    edges_ = cell_graph_->edges[middle];
    stride_ = (edges_.size() + row_block - 1) / row_block * row_block;
    gather_nearby(middle);
    find_short_witnesses();
    join_witnesses();
    drop_needless_edges();
    for (const Node node : nearby_) {
      slots_[node] = 0;
    }
  }

  /// Returns the edges of the node that was last passed to `run`. An edge's cost is infinite in a
  /// direction in which a path through another of the edges is as cheap.
  [[nodiscard]] const Edges& edges() const { return edges_; }

  /// True if no path found between the heads of edges `from` and `to` is as cheap as those edges.
  [[nodiscard]] bool needs_shortcut(std::size_t from, std::size_t to) const {
    return !costs_no_more(between_[(from * stride_) + to],
                          edges_[from].costs[backward] + edges_[to].costs[forward]);
  }

 private:
  /// Rows of the cost tables are padded to a multiple of this, so that their loops are vectorised.
  static constexpr std::size_t row_block = 4;

  void gather_nearby(Node middle) {
    std::size_t most = edges_.size();
    nearby_.clear();
    for (const Edge& edge : edges_) {
      nearby_.push_back(edge.head);
      slots_[edge.head] = static_cast<std::uint32_t>(nearby_.size());
      most += cell_graph_->edges[edge.head].size();
    }
    last_legs_.resize(std::max(last_legs_.size(), most * stride_));
    std::fill_n(last_legs_.begin(), edges_.size() * stride_, wall);
    for (std::size_t column = 0; column < edges_.size(); ++column) {
      last_legs_[(column * stride_) + column] = 0;
      for (const Edge& edge : cell_graph_->edges[edges_[column].head]) {
        std::uint32_t& slot = slots_[edge.head];
        if (slot == 0) {
          if (edge.head <= middle && (edge.head == middle || (*contracted_)[edge.head] != 0)) {
            continue;
          }
          std::fill_n(&last_legs_[nearby_.size() * stride_], stride_, wall);
          nearby_.push_back(edge.head);
          slot = static_cast<std::uint32_t>(nearby_.size());
        }
        last_legs_[((slot - 1) * stride_) + column] = edge.costs[backward];
      }
    }
  }

  /// Finds the paths between neighbours that take one edge, or two by way of a non-neighbour.
  void find_short_witnesses() {
    between_.assign(last_legs_.data(), last_legs_.data() + (edges_.size() * stride_));
    for (std::size_t row = 0; row < edges_.size(); ++row) {
      for (const Edge& edge : cell_graph_->edges[edges_[row].head]) {
        if (const std::size_t slot = slots_[edge.head]; slot > edges_.size()) {
          lower_row(row, edge.costs[forward], &last_legs_[(slot - 1) * stride_]);
        }
      }
    }
  }

  /// Chains the known paths between neighbours into longer ones, by the Floyd-Warshall algorithm.
  void join_witnesses() {
    for (std::size_t passed = 0; passed < edges_.size(); ++passed) {
      for (std::size_t row = 0; row < edges_.size(); ++row) {
        lower_row(row, between_[(row * stride_) + passed], &between_[passed * stride_]);
      }
    }
  }

  /// Makes an edge's cost infinite in each direction in which a path through another edge is as
  /// cheap. Only cheaper edges may replace one, so no two can replace each other.
  void drop_needless_edges() {
    for (std::size_t one = 0; one < edges_.size(); ++one) {
      for (std::size_t other = 0; other < edges_.size(); ++other) {
        const std::array onward{between_[(other * stride_) + one],
                                between_[(one * stride_) + other]};
        for (const Side side : {forward, backward}) {
          double& cost = edges_[one].costs[side];
          const double first_leg = edges_[other].costs[side];
          const double rest = onward[side % cell_graph_->sides];
          cost = first_leg < cost && rest < cost && costs_no_more(first_leg + rest, cost) ? wall
                                                                                          : cost;
        }
      }
    }
  }

  void lower_row(std::size_t row, double first_leg, const double* onward) {
    double* const costs = &between_[row * stride_];
    for (std::size_t first = 0; first < stride_; first += row_block) {
      std::array<double, row_block> block{};
      for (std::size_t lane = 0; lane < row_block; ++lane) {
        block[lane] = std::min(first_leg + onward[first + lane], costs[first + lane]);
      }
      std::ranges::copy(block, costs + first);
    }
  }

  const CellGraph* cell_graph_;
  const std::vector<std::uint8_t>* contracted_;
  Edges edges_;
  /// This lists the neighbours of the node to be contracted, and then their neighbours.
  std::vector<Node> nearby_;
  /// This holds each node's index in `nearby_`, plus 1. Between searches, every entry is 0.
  PageArray<std::uint32_t> slots_;
  std::size_t stride_ = 0;
  /// Both tables have a column for each neighbour of the node to be contracted. `last_legs_` holds
  /// the cost to it by one edge from each of `nearby_`, and `between_` the least known cost to it
  /// from each other neighbour.
  std::vector<double> last_legs_;
  std::vector<double> between_;
};

}  // namespace gridpath::hub::cells
