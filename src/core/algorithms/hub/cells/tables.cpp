#include "algorithms/hub/cells/tables.hpp"

namespace gridpath::cell_hub {

Tables Tables::load(IndexReader& reader) {
  return {.sides = reader.read_number(),
          .labelled = reader.read_number(),
          .hub_mask = reader.read_number(),
          .nodes = reader.read<Node>(),
          .first_arcs = reader.read<std::uint32_t>(),
          .first_entries = reader.read<std::uint32_t>(),
          .arcs = reader.read<Arc>(),
          .runs = reader.read<Run>(),
          .keys = reader.read<Key>(),
          .hops = reader.read<Hop>()};
}

void Tables::store(IndexWriter& writer) const {
  for (const std::uint64_t number : {sides, labelled, hub_mask}) {
    writer.write_number(number);
  }
  writer.write(nodes);
  writer.write(first_arcs);
  writer.write(first_entries);
  writer.write(arcs);
  writer.write(runs);
  writer.write(keys);
  writer.write(hops);
}

std::size_t Tables::bytes() const {
  return nodes.bytes() + first_arcs.bytes() + first_entries.bytes() + arcs.bytes() + runs.bytes() +
         keys.bytes() + hops.bytes();
}

}  // namespace gridpath::cell_hub
