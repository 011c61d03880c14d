#pragma once

#include <bit>
#include <cstdint>

#include "algorithms/hub/cells/cell_graph.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "search/index_file.hpp"
#include "support/page_array.hpp"

namespace gridpath::hub::cells {

/// A key is the bit pattern of a cost as a double, and sorts as the cost does. In a hub label, the
/// hub's number replaces the key's lowest bits.
using Key = std::uint64_t;

[[nodiscard]] inline double cost_in(Key key) { return std::bit_cast<double>(key); }
[[nodiscard]] inline Key bits_of(double cost) { return std::bit_cast<Key>(cost); }

/// A run is up to `longest_run` steps in one direction. The low three bits hold the direction, and
/// the bits above them the number of steps less one.
using Run = std::uint8_t;
inline constexpr int longest_run = 8;
/// An extra step is written as shifts between two marks, so that it reads the same backwards. A
/// shift is `first_shift` plus a direction plus 8 times n, and moves 2 to the n cells that way.
inline constexpr Run first_shift = 64;
/// This and all higher values are marks.
inline constexpr Run extra_step_mark = 192;

/// An arc leads from a node to one of higher rank in the contraction hierarchy.
struct Arc {
  Key cost;
  Node head;
  /// This is where the arc's steps begin in `Tables::runs`. They end where the next arc's begin.
  std::uint32_t first_run;
};

/// A hop is the start of the path from a node to a hub. It gives the index of an arc among the
/// node's arcs, and the index of the hub in the label of that arc's head.
struct Hop {
  std::uint16_t arc;
  std::uint16_t entry;
};

/// The tables hold all that a query reads. The highest-ranked nodes have hub labels, and a search
/// up the hierarchy leads to them from the others. A node has one index in the arrays, its *slot*,
/// for each stored direction of travel.
struct Tables {
  /// `runs` ends with this many spare entries, so that copying in blocks may read past the last.
  static constexpr std::size_t run_padding = 16;

  std::uint64_t sides;
  /// The nodes with numbers below this have labels.
  std::uint64_t labelled;
  /// This masks the low bits of a label entry's cost, in which the hub's number is stored.
  Key hub_mask;
  /// This holds the node number of each open cell, by the cell's index in the map.
  PageArray<Node> nodes;
  /// For each node and direction of travel, these give where its arcs begin in `arcs` and where its
  /// hub label begins in `keys`. One more index marks the end of the last.
  PageArray<std::uint32_t> first_arcs;
  PageArray<std::uint32_t> first_entries;
  PageArray<Arc> arcs;
  PageArray<Run> runs;
  /// For each entry of each hub label, `keys` packs the cost with the hub's number, and `hops` says
  /// how the path to the hub begins. A label is sorted by hub, so it ends with its own node.
  PageArray<Key> keys;
  PageArray<Hop> hops;

  [[nodiscard]] static Tables load(IndexReader& reader) {
    Tables tables{reader.read_number(), reader.read_number(), reader.read_number()};
    read_arrays(reader, tables.nodes, tables.first_arcs, tables.first_entries, tables.arcs,
                tables.runs, tables.keys, tables.hops);
    return tables;
  }

  void store(IndexWriter& writer) const {
    for (const std::uint64_t number : {sides, labelled, hub_mask}) {
      writer.write_number(number);
    }
    write_arrays(writer, nodes, first_arcs, first_entries, arcs, runs, keys, hops);
  }

  [[nodiscard]] std::size_t node_count() const { return (first_arcs.size() - 1) / sides; }

  [[nodiscard]] std::size_t slot_of(Node node, Side side) const {
    return (node * sides) + (side & (sides - 1));
  }

  [[nodiscard]] std::span<const Key> label_of(Node node, Side side) const {
    const std::uint32_t* const entries = &first_entries[slot_of(node, side)];
    return {&keys[entries[0]], entries[1] - entries[0]};
  }

  [[nodiscard]] std::size_t bytes() const {
    return nodes.bytes() + first_arcs.bytes() + first_entries.bytes() + arcs.bytes() +
           runs.bytes() + keys.bytes() + hops.bytes();
  }
};

}  // namespace gridpath::hub::cells
