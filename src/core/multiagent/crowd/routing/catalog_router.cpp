#include "multiagent/crowd/routing/catalog_router.hpp"

#include <array>
#include <map>
#include <ranges>

#include "algorithms/choice.hpp"
#include "gridpath/error.hpp"
#include "search/searcher.hpp"
#include "support/message.hpp"

namespace gridpath::world {
namespace {

class CatalogRouter final : public Router {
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

  void update(const Grid& map, Point cell) override {
    for (auto& [size, searcher] : by_size_) {
      if (map.has_costs() && !searcher.index->graph().has_costs()) {
        Searcher fresh = prepare(map, size);
        std::swap(searcher, fresh);
      } else {
        searcher.index->update(map, std::array{square_at(cell, 1)});
      }
    }
  }

  void start(const Unit& unit, Query query, std::span<const Point>) override {
    solver_ = by_size_.at(unit.traits.size).solver.get();
    solver_->start(query);
  }

  Status advance(std::uint64_t& budget) override {
    const std::uint64_t before = solver_->counters().expanded;
    const Status status = solver_->advance(budget);
    budget -= std::min(budget, solver_->counters().expanded - before);
    return status;
  }

  void write(Route& route) override {
    const PathView cells = solver_->path();
    route.reset(cells.back());
    for (const Point cell : cells.first(cells.size() - 1) | std::views::reverse) {
      route.prepend(cell);
    }
  }

 private:
  [[nodiscard]] bool is_auto() const { return choice_.algorithm().name == "auto"; }

  [[nodiscard]] Searcher prepare(const Grid& map, int size) const {
    AlgorithmChoice sized(choice_.text(), with_size(choice_.rules(), size), choice_.spelling());
    sized.require_if(true, Feature::update, "a map that changes");
    sized.require_if(is_auto(), Feature::slice, "a budget");
    std::unique_ptr<Index> index = sized.prepare(map).index;
    if (is_auto()) {  // Counting them again would take the whole map, in the middle of a tick.
      index->drop_regions();
    }
    return Searcher(std::move(index));
  }

  AlgorithmChoice choice_;
  std::map<int, Searcher> by_size_;
  Solver* solver_ = nullptr;
};

}  // namespace

std::unique_ptr<Router> make_catalog_router(std::string_view algorithm, Rules rules,
                                            Spelling spell) {
  return std::make_unique<CatalogRouter>(algorithm, rules, spell);
}

}  // namespace gridpath::world
