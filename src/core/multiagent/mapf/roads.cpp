#include "multiagent/mapf/roads.hpp"

#include "grid/direction.hpp"

namespace gridpath::crowds {

Roads::Roads(const BitMatrix& open)
    : extent_(open.extent()), nodes_(extent_.cell_count(), no_node) {
  for_each_point(extent_, [&](Point cell) {
    if (open.test(cell)) {
      nodes_[extent_.index_of(cell)] = size();
      cells_.push_back(pack(cell));
    }
  });
  around_.resize(size());
  degrees_.resize(size());
  for (Node node = 0; node < size(); ++node) {
    around_[node].fill(node);
    for (const Direction direction : {north, east, south, west}) {
      if (const Point next = cell_of(node) + step(direction);
          extent_.contains(next) && open.test(next)) {
        around_[node][degrees_[node]++] = node_at(next);
      }
    }
  }
}

}  // namespace gridpath::crowds
