#include "fields/flood_table.hpp"

#include <algorithm>

#include "fields/flood.hpp"

namespace gridpath {
namespace {

double final_cost(Flood& flood, Point end) {
  constexpr std::uint64_t slice = 1024;
  if (!flood.graph().open().test(end)) {
    return wall;
  }
  const CellIndex cell = flood.graph().extent().index_of(end);
  for (bool is_done = false; !is_done && flood.costs()[cell] >= flood.floor();) {
    is_done = flood.advance(slice);
  }
  return flood.costs()[cell];
}

}  // namespace

void tabulate_by_floods(const MoveGraph& graph, const CostTable& table, const Job& job) {
  const bool by_rows = table.from.size() <= table.to.size();
  const std::span sources = by_rows ? table.from : table.to;
  const std::span ends = by_rows ? table.to : table.from;
  std::vector<std::unique_ptr<Flood>> floods(job.worker_count());
  const std::size_t round = 8 * floods.size();
  for (std::size_t first = 0; first < sources.size(); first += round) {
    job.report(static_cast<double>(first) / static_cast<double>(sources.size()));
    job.share_out(
        std::min(round, sources.size() - first), [&](std::size_t item, std::size_t worker) {
          if (!floods[worker]) {
            floods[worker] = make_flood(graph);
          }
          const std::size_t source = first + item;
          floods[worker]->start(by_rows ? Flow::from : Flow::to, sources.subspan(source, 1), wall);
          for (std::size_t end = 0; end < ends.size(); ++end) {
            (by_rows ? table.row(source)[end] : table.row(end)[source]) =
                final_cost(*floods[worker], ends[end]);
          }
        });
  }
}

}  // namespace gridpath
