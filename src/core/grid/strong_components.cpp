// This is Kosaraju's algorithm (Sharir, 1981): a depth-first search along the steps, and then
// searches against them, from the cells in the reverse of the order in which the first one ended.

#include "grid/strong_components.hpp"

#include <ranges>

namespace gridpath {
namespace {

std::vector<PackedPoint> cells_in_finishing_order(const MoveGraph& graph) {
  struct Visit {
    PackedPoint cell;
    bool is_finished;
  };
  std::vector<bool> is_entered(graph.extent().cell_count());
  std::vector<PackedPoint> order;
  std::vector<Visit> stack;
  const auto push = [&](Point cell) {
    if (!is_entered[graph.extent().index_of(cell)] && graph.open().test(cell)) {
      stack.push_back({pack(cell), false});
    }
  };
  for_each_point(graph.extent(), [&](Point root) {
    for (push(root); !stack.empty();) {
      const auto [cell, is_finished] = stack.back();
      stack.pop_back();
      if (is_finished) {
        order.push_back(cell);
      } else if (!is_entered[graph.extent().index_of(cell)]) {
        is_entered[graph.extent().index_of(cell)] = true;
        stack.push_back({cell, true});
        graph.for_each_neighbour(cell, Flow::from, push);
      }
    }
  });
  return order;
}

}  // namespace

StrongComponents::StrongComponents(const MoveGraph& graph)
    : extent_(graph.extent()), numbers_(extent_.cell_count()) {
  std::vector<Point> open;
  const auto reach = [&](Point cell) {
    if (std::uint32_t& number = numbers_[extent_.index_of(cell)]; number == 0) {
      number = static_cast<std::uint32_t>(sizes_.size());
      ++sizes_.back();
      open.push_back(cell);
    }
  };
  const std::vector<PackedPoint> order = cells_in_finishing_order(graph);
  for (const Point root : order | std::views::reverse) {
    if (numbers_[extent_.index_of(root)] == 0) {
      sizes_.push_back(0);
      reach(root);
    }
    while (!open.empty()) {
      const Point cell = open.back();
      open.pop_back();
      graph.for_each_neighbour(cell, Flow::to, reach);
    }
  }
}

}  // namespace gridpath
