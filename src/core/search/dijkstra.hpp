#pragma once

#include <bit>
#include <cstdint>

#include "search/heap_queue.hpp"

namespace gridpath {

/// Runs Dijkstra's algorithm (1959) over any graph. It serves all work outside a query's hot loop.
///
/// `open` holds an entry for each source, with the bits of its cost in `key` and its node in
/// `note`. `cost_of(node)` returns a reference or a proxy to a node's 64-bit cost so far.
/// `expand(node, relax)` is called for each node in order of cost, and must call `relax(neighbour,
/// arc_cost)` for each outgoing arc. That returns true if the neighbour's cost has fallen.
template <class CostOf, class Expand>
void run_dijkstra(HeapQueue& open, CostOf cost_of, Expand expand) {
  while (!open.empty()) {
    const OpenEntry entry = open.pop();
    const auto so_far = +cost_of(entry.note);  // The plus sign turns a proxy into its number.
    if (std::bit_cast<std::uint64_t>(so_far) != entry.key) {
      continue;  // A cheaper entry for this node has come up before.
    }
    expand(entry.note, [&](std::uint32_t head, auto arc_cost) {
      auto&& known = cost_of(head);
      const bool is_cheaper = so_far + arc_cost < known;
      if (is_cheaper) {
        known = so_far + arc_cost;
        open.push({std::bit_cast<std::uint64_t>(+known), {}, head});
      }
      return is_cheaper;
    });
  }
}

}  // namespace gridpath
