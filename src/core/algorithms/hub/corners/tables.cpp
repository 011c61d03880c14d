#include "algorithms/hub/corners/tables.hpp"

namespace gridpath::hub {

Tables Tables::load(Extent extent, IndexReader& reader) {
  Tables tables{.jumps = JumpTable(extent, reader),
                .metric = {reader.read_number(), reader.read_number(), reader.read_number()},
                .node_count = reader.read_number(),
                .labels = reader.read<Key>(),
                .hops = reader.read<Hop>(),
                .stretches = reader.read<std::uint32_t>(),
                .rungs = reader.read<Rung>(),
                .arcs = reader.read<UpwardArc>()};
  if (tables.jumps.empty()) {
    tables.ranks = reader.read<Node>();
  }
  return tables;
}

void Tables::store(IndexWriter& writer) const {
  jumps.store(writer);
  for (const std::uint64_t number :
       {metric.straight, metric.diagonal, metric.hub_mask, node_count}) {
    writer.write_number(number);
  }
  writer.write(labels);
  writer.write(hops);
  writer.write(stretches);
  writer.write(rungs);
  writer.write(arcs);
  if (jumps.empty()) {
    writer.write(ranks);
  }
}

std::size_t Tables::bytes() const {
  return jumps.bytes() + labels.bytes() + hops.bytes() + stretches.bytes() + rungs.bytes() +
         arcs.bytes() + ranks.bytes();
}

}  // namespace gridpath::hub
