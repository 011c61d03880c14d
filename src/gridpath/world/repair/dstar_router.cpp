#include "gridpath/world/repair/dstar_router.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gridpath/grid/area.hpp"
#include "gridpath/grid/grid.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/point.hpp"
#include "gridpath/world/repair/dstar_lite.hpp"

namespace gridpath {
namespace {

class DstarRouter final : public Router {
 public:
  explicit DstarRouter(const World& world) : world_(&world), searches_(world.units.size()) {
    for (const UnitSpec& unit : world.units) {
      by_size_.try_emplace(unit.size, world.grid, world.rules_for(unit.size));
    }
  }

  void update(const Grid& map, Point cell) override {
    for (auto& [size, graph] : by_size_) {
      graph.update(map, square_at(cell, 1));
    }
  }

  void start(std::size_t unit, Query query, std::span<const Point> changed) override {
    std::unique_ptr<DstarLite>& search = searches_[unit];
    if (search && search->serves(query.goal)) {
      search->restart(query.start, changed);
    } else {
      search = std::make_unique<DstarLite>(by_size_.at(world_->units[unit].size), query);
    }
    active_ = search.get();
  }

  Status advance(std::uint64_t& budget) override { return active_->advance(budget); }
  std::vector<Point> path() override { return active_->path(); }

 private:
  const World* world_;
  std::map<int, MoveGraph> by_size_;
  std::vector<std::unique_ptr<DstarLite>> searches_;
  DstarLite* active_ = nullptr;
};

}  // namespace

std::unique_ptr<Router> make_dstar_router(const World& world) {
  return std::make_unique<DstarRouter>(world);
}

}  // namespace gridpath
