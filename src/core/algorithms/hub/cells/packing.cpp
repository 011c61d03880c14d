#include "algorithms/hub/cells/packing.hpp"

#include <algorithm>
#include <limits>

namespace gridpath::cell_hub {
namespace {

constexpr std::size_t nodes_per_piece = 256;

/// The runs of some nodes' arcs, whose places count from the first of these.
using Piece = std::vector<Run>;

std::uint32_t as_place(std::size_t count) {
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the map is too large for hub; use astar or hpa", ErrorKind::too_large);
  }
  return static_cast<std::uint32_t>(count);
}

void add_runs(const Routes& routes, Route route, Piece& runs) {
  const std::size_t first = runs.size();
  auto add_step = [&](Direction direction) {
    if (runs.size() > first && runs.back() % 8 == direction && runs.back() / 8 < longest_run - 1) {
      runs.back() += 8;
    } else {
      runs.push_back(direction);
    }
  };
  routes.for_each_step(route, add_step);
}

void count_arcs(const Network& network, Tables& tables) {
  tables.first_arcs = PageArray<std::uint32_t>((network.links.size() * network.sides) + 1);
  std::size_t rung = 0;
  std::size_t arcs = 0;
  for (const Links& links : network.links) {
    for (Side side = 0; side < network.sides; ++side) {
      arcs +=
          std::ranges::count_if(links, [&](const Link& link) { return link.costs[side] < wall; });
      tables.first_arcs[++rung] = as_place(arcs);
    }
  }
  tables.arcs = PageArray<Arc>(arcs + 1);
}

Piece write_arcs(const Network& network, std::size_t first_rung, std::size_t end_rung,
                 Tables& tables) {
  Piece runs;
  Arc* arc = &tables.arcs[tables.first_arcs[first_rung]];
  for (std::size_t rung = first_rung; rung < end_rung; ++rung) {
    const Side side = rung % network.sides;
    for (const Link& link : network.links[rung / network.sides]) {
      if (link.costs[side] < wall) {
        *arc++ = {bits_of(link.costs[side]), link.head, as_place(runs.size())};
        add_runs(network.routes, link.routes[side], runs);
      }
    }
  }
  return runs;
}

}  // namespace

Tables pack_hierarchy(const Network& network, Extent extent, const Job& job) {
  Tables tables{.sides = network.sides,
                .nodes = PageArray<Node>(extent.cell_count()),
                .first_entries = PageArray<std::uint32_t>(1)};
  for (Node node = 0; node < network.cells.size(); ++node) {
    tables.nodes[extent.index_of(network.cells[node])] = node;
  }
  count_arcs(network, tables);
  const auto first_rung = [&](std::size_t piece) {
    return std::min(piece * nodes_per_piece, network.links.size()) * network.sides;
  };
  std::vector<Piece> pieces((network.links.size() / nodes_per_piece) + 1);
  job.share_out(pieces.size(), [&](std::size_t piece, std::size_t) {
    pieces[piece] = write_arcs(network, first_rung(piece), first_rung(piece + 1), tables);
  });
  std::size_t runs = 0;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    const std::uint32_t end = tables.first_arcs[first_rung(piece + 1)];
    for (std::uint32_t arc = tables.first_arcs[first_rung(piece)]; arc < end; ++arc) {
      tables.arcs[arc].first_run += static_cast<std::uint32_t>(runs);
    }
    runs += pieces[piece].size();
  }
  tables.arcs[tables.arcs.size() - 1].first_run = as_place(runs);
  tables.runs = PageArray<Run>((runs + Tables::run_padding + 7) / 8 * 8);
  Run* out = tables.runs.data();
  for (const Piece& piece : pieces) {
    out = std::ranges::copy(piece, out).out;
  }
  return tables;
}

}  // namespace gridpath::cell_hub
