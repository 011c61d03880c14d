#include "multiagent/crowd/routing/router.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <string_view>
#include <vector>

#include "algorithms/choice.hpp"
#include "gridpath/error.hpp"
#include "multiagent/crowd/routing/dstar_lite.hpp"
#include "multiagent/crowd/state/dynamic_map.hpp"
#include "search/index.hpp"
#include "support/message.hpp"

namespace gridpath::multiagent {
namespace {

/// This is the base of the routers that search afresh each time, with a `Solver`.
class SolverRouter : public Router {
 public:
  Status advance(std::uint64_t& budget) final {
    const std::uint64_t before = solver_->counters().expanded;
    const Status status = solver_->advance(budget);
    budget -= std::min(budget, solver_->counters().expanded - before);
    return status;
  }

  void write(Route& route) final { route.assign(solver_->path()); }

 protected:
  void start_solver(Solver& solver, Query query) {
    solver_ = &solver;
    solver.start(query);
  }

 private:
  Solver* solver_ = nullptr;
};

/// This router uses one of the library's single-path algorithms.
class CatalogRouter final : public SolverRouter {
 public:
  CatalogRouter(std::string_view algorithm, Rules rules, Spelling spell)
      : choice_(algorithm, rules, spell) {
    choice_.require_if(true, Feature::update, "a map that changes");
    if (choice_.promise().is_at_any_angle()) {
      throw Error(
          concat("units move from cell to cell, and the paths of ", choice_.label(), " do not"),
          ErrorKind::unsupported);
    }
  }

  void add_size(const Grid& map, int size) override {
    if (!by_size_.contains(size)) {
      by_size_.emplace(size, prepare(map, size));
    }
  }

  void require_budgets() const override {
    if (!is_auto() && !choice_.has(Feature::slice)) {
      choice_.require(Feature::slice, choice_.spelling()("budget", ""));
    }
  }

  void require_costs() const override {
    if (const std::optional<std::string> refusal = choice_.refusal(true)) {
      throw Error(*refusal, ErrorKind::unsupported);
    }
  }

  void update(const Grid& map, Point cell, double) override {
    for (auto& [size, searcher] : by_size_) {
      if (map.has_costs() && !searcher.index->graph().has_costs()) {
        IndexedSolver fresh = prepare(map, size);
        std::swap(searcher, fresh);
      } else {
        searcher.index->update(map, std::array{square_at(cell, 1)});
      }
    }
  }

  void start(const Unit& unit, Query query, std::span<const Point>) override {
    start_solver(*by_size_.at(unit.traits.size).solver, query);
  }

 private:
  [[nodiscard]] bool is_auto() const { return choice_.algorithm().name == "auto"; }

  [[nodiscard]] IndexedSolver prepare(const Grid& map, int size) const {
    AlgorithmChoice sized(choice_.text(), with_size(choice_.rules(), size), choice_.spelling());
    sized.require_if(true, Feature::update, "a map that changes");
    sized.require_if(is_auto(), Feature::slice, "a budget");
    std::unique_ptr<Index> index = sized.prepare(map).index;
    if (is_auto()) {  // Recounting regions would scan the whole map in the middle of a tick.
      index->drop_regions();
    }
    return IndexedSolver(std::move(index));
  }

  AlgorithmChoice choice_;
  std::map<int, IndexedSolver> by_size_;
};

/// This router is for an algorithm whose index can guide a search among other units. That index is
/// of the map without them, so it need not change whenever they move.
class GuidedRouter final : public SolverRouter {
 public:
  GuidedRouter(std::string_view algorithm, Grid map, Rules rules)
      : algorithm_(algorithm), without_units_(std::move(map)), rules_(rules) {}

  void add_size(const Grid& map, int size) override {
    if (!by_size_.contains(size)) {
      by_size_.emplace(size, prepare(map, size));
    }
  }

  void update(const Grid& map, Point cell, double cost_without_units) override {
    if (cost_without_units != without_units_.cost(cell) || rules_.links != nullptr) {
      without_units_.set_cost(cell, cost_without_units);
      changed_.push_back(square_at(cell, 1));
    }
    for (auto& [size, searcher] : by_size_) {
      if (map.has_costs() && !searcher.among_units->graph().has_costs()) {
        Searcher fresh = prepare(map, size);
        std::swap(searcher, fresh);
      } else {
        searcher.among_units->update(map, std::array{square_at(cell, 1)});
      }
    }
  }

  void start(const Unit& unit, Query query, std::span<const Point>) override {
    for (const auto& [size, searcher] : by_size_) {
      searcher.guide->update(without_units_, changed_);
    }
    changed_.clear();
    start_solver(*by_size_.at(unit.traits.size).solver, query);
  }

 private:
  struct Searcher {
    std::unique_ptr<Index> guide;
    std::unique_ptr<Index> among_units;
    std::unique_ptr<Solver> solver;
  };

  [[nodiscard]] Searcher prepare(const Grid& map, int size) const {
    const AlgorithmChoice guide(algorithm_, with_size(rules_, size));
    const AlgorithmChoice fallback(guide.algorithm().fallback, guide.rules());
    Searcher searcher{guide.prepare(without_units_, {.workers = {1}}).index,
                      fallback.prepare(map).index};
    searcher.guide->drop_regions();
    searcher.solver = searcher.guide->make_guided_solver(*searcher.among_units);
    return searcher;
  }

  std::string algorithm_;
  Grid without_units_;
  Rules rules_;
  std::map<int, Searcher> by_size_;
  /// The guides have yet to be told of these changes, which they take in more quickly together.
  std::vector<Area> changed_;
};

/// This router keeps a D* Lite search for each unit, and repairs it when the map changes.
class DstarRouter final : public Router {
 public:
  DstarRouter(const Grid& map, Rules rules) : graphs_(map, rules) {}

  void add_size(const Grid&, int size) override { graphs_.add_size(size); }
  [[nodiscard]] bool repairs() const override { return true; }

  void update(const Grid& map, Point cell, double) override {
    if (map.has_costs() && !graphs_.grid().has_costs()) {
      searches_.clear();
    }
    graphs_.set_cost(cell, map.cost(cell));
  }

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
    active_ = kept.search.get();
  }

  Status advance(std::uint64_t& budget) override {
    for (OverheadBudget overhead(budget);
         !dropped_.empty() && dropped_.back()->free_memory(overhead);) {
      dropped_.pop_back();
    }
    return active_->advance(budget);
  }

  void write(Route& route) override { route.assign(active_->path()); }

 private:
  struct UnitSearch {
    std::unique_ptr<DstarLite> search;
    int size = 0;
  };

  SizedGraphs graphs_;
  std::vector<UnitSearch> searches_;
  /// These discarded searches are freed bit by bit, since freeing one at once would slow a tick.
  std::vector<std::unique_ptr<DstarLite>> dropped_;
  DstarLite* active_ = nullptr;
};

std::unique_ptr<Router> router_for(const CrowdSettings& settings, const Grid& map, Rules rules) {
  constexpr std::string_view repair_with = "repair:algorithm=";
  const std::string& name = settings.planner;
  if (name == "dstar") {
    return std::make_unique<DstarRouter>(map, rules);
  }
  if (name == "reserve" || name == "repair") {
    return std::make_unique<CatalogRouter>(name == "repair" ? "astar" : "auto", rules,
                                           settings.spell);
  }
  if (name.starts_with(repair_with)) {
    const std::string algorithm = name.substr(repair_with.size());
    if (AlgorithmChoice(algorithm, rules, settings.spell).algorithm().guides_fallback) {
      return std::make_unique<GuidedRouter>(algorithm, map, rules);
    }
    return std::make_unique<CatalogRouter>(algorithm, rules, settings.spell);
  }
  throw Error(concat("unknown planner ", quote(name),
                     "; the known ones are reserve, repair, repair:algorithm=NAME and dstar"));
}

}  // namespace

RouterMap::RouterMap(const CrowdState& crowd, const CrowdSettings& settings)
    : crowd_(&crowd),
      map_(crowd.map.now().grid()),
      router_(router_for(settings, map_, crowd.rules)) {
  constexpr std::size_t usual_room = 256;
  for (std::vector<CellIndex>* const cells : {&view_.flipped, &shown_.flipped, &scratch_}) {
    cells->reserve(usual_room);
  }
  differences_.reserve(usual_room);
}

void RouterMap::start(const Unit& unit, Query query, bool sees_units) {
  const MapState& map = crowd_->map.now();
  take_view(unit, query.start, sees_units);
  find_differences(shown_);
  for (const Point cell : differences_) {
    const bool is_flipped = std::ranges::binary_search(view_.flipped, map_.extent().index_of(cell));
    const double cost = map.is_barred(cell) != is_flipped ? wall : map.grid().cost(cell);
    // A free cell that is flipped lies under another unit, and a barred one under this unit.
    const double without_units = is_flipped ? map.grid().cost(cell) : cost;
    if (cost != map_.cost(cell) || cost == wall || crowd_->rules.links != nullptr) {
      map_.set_cost(cell, cost);
      router_->update(map_, cell, without_units);
    }
  }
  shown_ = view_;
  if (router_->repairs()) {
    last_seen_.resize(crowd_->units.size());
    find_differences(last_seen_[unit.id]);
    last_seen_[unit.id] = view_;
  }
  router_->start(unit, query, differences_);
}

void RouterMap::show_first_cost(Point cell, double cost) {
  map_.set_cost(cell, cost);
  router_->update(map_, cell, cost);
}

void RouterMap::take_view(const Unit& unit, Point start, bool sees_units) {
  const MapState& map = crowd_->map.now();
  const Area own = unit.area_at(start);
  view_.changes = map.changes().count();
  view_.flipped.clear();
  const auto flip_where = [&](Area area, auto test) {
    for_each_point(area, [&](Point cell) {
      if (test(cell)) {
        view_.flipped.push_back(map_.extent().index_of(cell));
      }
    });
  };
  flip_where(own, [&](Point cell) { return map.is_barred(cell); });
  for (const Unit& other : sees_units ? std::span(crowd_->units) : std::span<const Unit>()) {
    if (other.exists() && other.id != unit.id) {
      flip_where(other.area(),
                 [&](Point cell) { return !own.contains(cell) && !map.is_barred(cell); });
    }
  }
  std::ranges::sort(view_.flipped);
}

void RouterMap::find_differences(const View& earlier) {
  scratch_.clear();
  differences_.clear();
  const auto add = [this](Point cell) { differences_.push_back(cell); };
  std::ranges::set_symmetric_difference(earlier.flipped, view_.flipped,
                                        std::back_inserter(scratch_));
  for (const CellIndex cell : scratch_) {
    add(map_.extent().point_at(cell));
  }
  crowd_->map.now().changes().for_each_since(earlier.changes, add);
}

Status RouterMap::advance(TickBudget& budget) {
  Status status = Status::searching;
  do {
    const std::uint64_t slice = budget.at_once();
    std::uint64_t left = slice;
    status = router_->advance(left);
    budget.spend(slice - left);
    if (status == Status::searching && left > 0 && !budget.spend_on_upkeep(slice)) {
      break;
    }
  } while (status == Status::searching && !budget.is_spent());
  return status;
}

}  // namespace gridpath::multiagent
