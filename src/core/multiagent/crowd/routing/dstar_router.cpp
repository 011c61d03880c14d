#include <algorithm>
#include <vector>

#include "multiagent/crowd/routing/dstar_lite.hpp"
#include "multiagent/crowd/routing/router.hpp"

namespace gridpath::multiagent {
namespace {

class DstarRouter final : public Router {
 public:
  DstarRouter(const RouterGrids& grids, Rules rules)
      : map_(&grids.among_units), rules_(rules), graphs_(*map_, rules) {}

  void add_size(int size) override { graphs_.add_size(size); }
  [[nodiscard]] bool repairs() const override { return true; }

  void expect_cost(double cost) override {
    searches_.clear();
    graphs_.expect_cost(cost);
  }

  void update(Point cell, bool) override { graphs_.set_cost(cell, map_->cost(cell)); }

  void start(const Unit& unit, Query query, std::span<const Point> changed) override {
    searches_.resize(std::max<std::size_t>(searches_.size(), unit.id + 1));
    UnitSearch& kept = searches_[unit.id];
    if (kept.size == unit.traits.size && kept.search->serves(query.goal)) {
      kept.search->restart(query.start, changed);
    } else {
      if (kept.search) {
        dropped_.push_back(std::move(kept.search));
      }
      kept = {std::make_unique<DstarLite>(graphs_.graph(unit.traits.size), query),
              unit.traits.size};
    }
    active_ = unit.id;
  }

  Status advance(std::uint64_t& budget) override {
    for (OverheadBudget overhead(budget);
         !dropped_.empty() && dropped_.back()->free_memory(overhead);) {
      dropped_.pop_back();
    }
    return searches_[active_].search->advance(budget);
  }

  void write(Route& route) override { route.assign(searches_[active_].search->path()); }

  void archive(Archive& archive, bool) override {
    if (archive.is_reading()) {
      graphs_ = SizedGraphs(*map_, rules_);
    }
    archive(active_);
    searches_.resize(archive.count(searches_.size()));
    for (auto& [search, size] : searches_) {
      archive(size);
      if (size > 0 && !search) {
        add_size(size);
        search = std::make_unique<DstarLite>(graphs_.graph(size), Query{});
      }
      if (search) {
        archive(*search);
      }
    }
  }

 private:
  struct UnitSearch {
    std::unique_ptr<DstarLite> search;
    int size = 0;
  };

  const Grid* map_;
  Rules rules_;
  SizedGraphs graphs_;
  std::vector<UnitSearch> searches_;
  /// These discarded searches are freed bit by bit, since freeing one at once would slow a tick.
  std::vector<std::unique_ptr<DstarLite>> dropped_;
  UnitId active_ = nobody;
};

}  // namespace

std::unique_ptr<Router> make_dstar_router(const RouterGrids& grids, Rules rules) {
  return std::make_unique<DstarRouter>(grids, rules);
}

}  // namespace gridpath::multiagent
