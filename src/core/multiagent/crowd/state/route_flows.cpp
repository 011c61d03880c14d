#include "multiagent/crowd/state/route_flows.hpp"

#include <algorithm>
#include <utility>

namespace gridpath::multiagent {

void RouteFlows::count(UnitId unit, std::span<const PackedPoint> last_first) {
  counted_.resize(std::max<std::size_t>(counted_.size(), unit + 1));
  std::vector<PackedPoint>& counted = counted_[unit];
  routes_ += (last_first.size() > 1 ? 1 : 0) - (counted.size() > 1 ? 1 : 0);
  const std::size_t common = std::ranges::mismatch(counted, last_first).in1 - counted.begin();
  for (; counted.size() > common; counted.pop_back()) {
    if (counted.size() > 1) {
      add_step(counted.back(), counted[counted.size() - 2], -1);
    }
  }
  for (const PackedPoint cell : last_first.subspan(common)) {
    if (!counted.empty()) {
      add_step(cell, counted.back(), 1);
    }
    counted.push_back(cell);
  }
  share_ = steps_ == 0 ? 0 : static_cast<double>(routes_) / static_cast<double>(steps_);
}

void RouteFlows::add_step(Point from, Point to, int count) {
  if (longer_side(to - from) == 1) {
    cells_[extent_.index_of(from)].leaving[direction_of(to - from)] += count;
  }
  cells_[extent_.index_of(to)].visits += count;
  steps_ += count;
}

void RouteFlows::archive(Archive& archive) {
  const std::vector routes = archive.copy(counted_);
  for (UnitId unit = 0; unit < routes.size(); ++unit) {
    count(unit, routes[unit]);
  }
}

}  // namespace gridpath::multiagent
