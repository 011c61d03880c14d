#include "multiagent/crowd/routing/dstar_router.hpp"

#include <ranges>
#include <vector>

#include "multiagent/crowd/routing/dstar_lite.hpp"
#include "multiagent/crowd/terrain.hpp"

namespace gridpath::world {
namespace {

class DstarRouter final : public Router {
 public:
  DstarRouter(const Grid& map, Rules rules) : graphs_(map, rules) {}

  void add_size(const Grid&, int size) override { graphs_.add_size(size); }
  [[nodiscard]] bool mends() const override { return true; }

  void update(const Grid& map, Point cell) override {
    if (map.has_costs() && !graphs_.grid().has_costs()) {
      searches_.clear();
    }
    graphs_.set_cost(cell, map.cost(cell));
  }

  void start(const Unit& unit, Query query, std::span<const Point> changed) override {
    searches_.resize(std::max<std::size_t>(searches_.size(), unit.id + 1));
    Kept& kept = searches_[unit.id];
    if (kept.size == unit.traits.size && kept.search->serves(query.goal)) {
      kept.search->restart(query.start, changed);
    } else {
      if (kept.search) {
        dropped_.push_back(std::move(kept.search));
      }
      kept = {std::make_unique<DstarLite>(graphs_.graph(unit.traits.size), query),
              unit.traits.size};
    }
    active_ = kept.search.get();
  }

  Status advance(std::uint64_t& budget) override {
    for (Upkeep upkeep(budget); !dropped_.empty() && dropped_.back()->free_memory(upkeep);) {
      dropped_.pop_back();
    }
    return active_->advance(budget);
  }

  void write(Route& route) override {
    const std::vector<Point> cells = active_->path();
    route.reset(cells.back());
    for (const Point cell : cells | std::views::reverse | std::views::drop(1)) {
      route.prepend(cell);
    }
  }

 private:
  struct Kept {
    std::unique_ptr<DstarLite> search;
    int size = 0;
  };

  SizedGraphs graphs_;
  std::vector<Kept> searches_;
  /// Freeing a large search at once would make a long tick.
  std::vector<std::unique_ptr<DstarLite>> dropped_;
  DstarLite* active_ = nullptr;
};

}  // namespace

std::unique_ptr<Router> make_dstar_router(const Grid& map, Rules rules) {
  return std::make_unique<DstarRouter>(map, rules);
}

}  // namespace gridpath::world
