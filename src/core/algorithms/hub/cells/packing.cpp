#include <algorithm>
#include <limits>

#include "algorithms/hub/cells/build.hpp"

namespace gridpath::hub::cells {
namespace {

constexpr std::size_t nodes_per_piece = 256;

/// A piece holds the run-length encoded steps of the arcs of some consecutive nodes. Until the
/// pieces are joined, an arc's `first_run` counts from the start of its piece.
using Piece = std::vector<Run>;

std::uint32_t as_place(std::size_t count) {
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the map is too large for hub; use astar or hpa", ErrorKind::too_large);
  }
  return static_cast<std::uint32_t>(count);
}

void add_runs(const PathStore& paths, PathId path, Piece& runs) {
  const std::size_t first = runs.size();
  auto add_step = [&](Direction direction) {
    if (runs.size() > first && runs.back() % 8 == direction && runs.back() / 8 < longest_run - 1) {
      runs.back() += 8;
    } else {
      runs.push_back(direction);
    }
  };
  const auto add_shifts = [&](int cells, Direction direction) {
    for (auto bits = static_cast<unsigned>(std::abs(cells)); bits != 0; bits &= bits - 1) {
      runs.push_back(static_cast<Run>(first_shift + (8 * std::countr_zero(bits)) +
                                      (cells < 0 ? opposite(direction) : direction)));
    }
  };
  auto add_extra_step = [&](Point offset) {
    runs.push_back(extra_step_mark);
    add_shifts(offset.x, east);
    add_shifts(offset.y, south);
    runs.push_back(extra_step_mark);
  };
  paths.for_each_step(path, add_step, add_extra_step);
}

void count_arcs(const CellGraph& cell_graph, Tables& tables) {
  tables.first_arcs = PageArray<std::uint32_t>((cell_graph.edges.size() * cell_graph.sides) + 1);
  std::size_t slot = 0;
  std::size_t arcs = 0;
  for (const Edges& edges : cell_graph.edges) {
    for (Side side = 0; side < cell_graph.sides; ++side) {
      arcs +=
          std::ranges::count_if(edges, [&](const Edge& edge) { return edge.costs[side] < wall; });
      tables.first_arcs[++slot] = as_place(arcs);
    }
  }
  tables.arcs = PageArray<Arc>(arcs + 1);
}

Piece write_arcs(const CellGraph& cell_graph, std::size_t first_slot, std::size_t end_slot,
                 Tables& tables) {
  Piece runs;
  Arc* arc = &tables.arcs[tables.first_arcs[first_slot]];
  for (std::size_t slot = first_slot; slot < end_slot; ++slot) {
    const Side side = slot % cell_graph.sides;
    for (const Edge& edge : cell_graph.edges[slot / cell_graph.sides]) {
      if (edge.costs[side] < wall) {
        *arc++ = {bits_of(edge.costs[side]), edge.head, as_place(runs.size())};
        add_runs(cell_graph.paths, edge.paths[side], runs);
      }
    }
  }
  return runs;
}

}  // namespace

Tables pack_hierarchy(const CellGraph& cell_graph, Extent extent, const Job& job) {
  Tables tables{.sides = cell_graph.sides,
                .nodes = PageArray<Node>(extent.cell_count()),
                .first_entries = PageArray<std::uint32_t>(1)};
  for (Node node = 0; node < cell_graph.cells.size(); ++node) {
    tables.nodes[extent.index_of(cell_graph.cells[node])] = node;
  }
  count_arcs(cell_graph, tables);
  const auto first_slot = [&](std::size_t piece) {
    return std::min(piece * nodes_per_piece, cell_graph.edges.size()) * cell_graph.sides;
  };
  std::vector<Piece> pieces((cell_graph.edges.size() / nodes_per_piece) + 1);
  job.parallel_for(pieces.size(), [&](std::size_t piece, std::size_t) {
    pieces[piece] = write_arcs(cell_graph, first_slot(piece), first_slot(piece + 1), tables);
  });
  std::size_t runs = 0;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    const std::uint32_t end = tables.first_arcs[first_slot(piece + 1)];
    for (std::uint32_t arc = tables.first_arcs[first_slot(piece)]; arc < end; ++arc) {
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

}  // namespace gridpath::hub::cells
