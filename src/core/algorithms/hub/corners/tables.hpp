#pragma once

#include "algorithms/hub/common/storage.hpp"
#include "algorithms/hub/corners/metric.hpp"
#include "algorithms/jps/jump_table.hpp"

namespace gridpath::hub::corners {

/// The path along an arc is stored as this header and then its turning points, with both ends, one
/// word each. A path that is stored in two halves has a header of 0 instead, and then the indices
/// of two such paths: one to take backward and one to take forward.
struct ArcPathHeader {
  std::uint32_t legs : 26;
  std::uint32_t first_direction : 3;
  std::uint32_t last_direction : 3;
};

/// A hop is one arc of the path from a corner to a hub.
struct Hop {
  /// This is where the arc's path is in `Tables::arc_paths`, or 0 once the hub has been reached.
  std::uint32_t arc_path;
  std::uint32_t next;
};

/// This locates a corner's label and upward arcs, in an index that needs upward searches.
struct NodeRecord {
  std::uint32_t label;
  /// This is where the corner's upward arcs begin in `Tables::arcs`. They end where the next
  /// corner's begin. A corner with a complete hub label has none.
  std::uint32_t first_arc;
};

struct UpwardArc {
  Length length;
  Node head;
  std::uint32_t arc_path;
};

/// The tables hold all that a query reads. Their shape depends on the memory that is allowed.
///
/// If memory is ample, every jump's note is the index of a label, which holds only the hubs that a
/// path reaches by bending round that corner. Otherwise the note is the corner's rank; the highest
/// corners have full labels, and each of the others has itself as its only hub, and arcs for an
/// upward search. With still less memory there is no jump table, and a query scans for jump points.
struct Tables {
  /// `labels` ends with this many spare words, so that a vector load may run past the last label.
  static constexpr std::size_t label_padding = 16;
  /// This many spare words lie before and after the arc paths, so that a vector load may run past
  /// one. No arc path therefore has the index 0.
  static constexpr std::size_t arc_path_padding = 16;

  JumpTable jumps;
  Metric metric;
  std::uint64_t node_count;
  /// Each hub label is stored as its number of entries, and then a packed length and hub for each.
  PageArray<Key> labels;
  /// At the index of each entry of `labels`, this holds the first arc of the path to that entry's
  /// hub. Later arcs of the paths follow at the end.
  PageArray<Hop> hops;
  PageArray<std::uint32_t> arc_paths;
  /// These hold each corner's record, by rank, and the arcs up the hierarchy. Both are empty if
  /// queries need no upward search.
  PageArray<NodeRecord> records;
  PageArray<UpwardArc> arcs;
  /// This holds each corner's rank by its number in reading order. It is empty if there is a jump
  /// table.
  PageArray<Node> ranks;

  [[nodiscard]] static Tables load(Extent extent, IndexReader& reader) {
    Tables tables{.jumps = JumpTable(extent, reader),
                  .metric = {reader.read_number(), reader.read_number(), reader.read_number()},
                  .node_count = reader.read_number()};
    read_arrays(reader, tables.labels, tables.hops, tables.arc_paths, tables.records, tables.arcs);
    if (tables.jumps.empty()) {
      read_arrays(reader, tables.ranks);
    }
    return tables;
  }

  void store(IndexWriter& writer) const {
    jumps.store(writer);
    for (const std::uint64_t number :
         {metric.straight, metric.diagonal, metric.hub_mask, node_count}) {
      writer.write_number(number);
    }
    write_arrays(writer, labels, hops, arc_paths, records, arcs);
    if (jumps.empty()) {
      writer.write(ranks);
    }
  }

  [[nodiscard]] bool needs_upward_search() const { return records.size() > 0; }
  [[nodiscard]] std::size_t bytes() const {
    return jumps.bytes() + labels.bytes() + hops.bytes() + arc_paths.bytes() + records.bytes() +
           arcs.bytes() + ranks.bytes();
  }
};

}  // namespace gridpath::hub::corners
