#include <array>
#include <map>
#include <string>
#include <vector>

#include "algorithms/choice.hpp"
#include "gridpath/error.hpp"
#include "multiagent/crowd/routing/router.hpp"
#include "search/index.hpp"
#include "support/message.hpp"

namespace gridpath::multiagent {
namespace {

class CatalogRouter final : public Router {
 public:
  CatalogRouter(const RouterGrids& grids, std::string_view algorithm, Rules rules, Spelling spell)
      : grids_(&grids), choice_(algorithm, rules, spell) {
    choice_.require_if(true, Feature::update, "a map that changes");
    if (choice_.promise().is_at_any_angle()) {
      throw Error(
          concat("units move from cell to cell, and the paths of ", choice_.label(), " do not"),
          ErrorKind::unsupported);
    }
  }

  void add_size(int size) override {
    if (!by_size_.contains(size)) {
      by_size_.emplace(size, prepare(pick(size), size));
    }
  }

  void require_budgets() const override {
    if (!is_auto() && !choice_.algorithm().guides_fallback && !choice_.has(Feature::slice)) {
      choice_.require(Feature::slice, choice_.spelling()("budget", ""));
    }
  }

  void require_costs() const override {
    if (const std::optional<std::string> refusal = choice_.refusal(true)) {
      throw Error(*refusal, ErrorKind::unsupported);
    }
  }

  [[nodiscard]] const MoveGraph* graph_to_share(int size) const override {
    const Searcher& searcher = by_size_.at(size);
    return is_auto() && searcher.algorithm != "jps" ? &searcher.index->graph() : nullptr;
  }

  void expect_many_searches() override {
    expects_many_ = true;
    for (auto& [size, searcher] : by_size_) {
      pick_again(searcher, size);
    }
  }

  void expect_cost(double) override {
    for (auto& [size, searcher] : by_size_) {
      if (grids_->among_units.has_costs() && !searcher.index->graph().has_costs()) {
        replace(searcher, prepare(pick(size), size));
      }
    }
    update({}, true);
  }

  void update(Point cell, bool is_terrain) override {
    for (auto& [size, searcher] : by_size_) {
      searcher.index->update(grids_->among_units, std::array{square_at(cell, 1)});
      if (is_terrain && searcher.guide) {
        searcher.changed.push_back(square_at(cell, 1));
      }
    }
  }

  void start(const Unit& unit, Query query, std::span<const Point>) override {
    for (auto& [size, searcher] : by_size_) {
      if (searcher.index->is_outgrown()) {
        pick_again(searcher, size);
      }
      if (!searcher.changed.empty()) {
        searcher.guide->update(grids_->without_units, searcher.changed);
        searcher.changed.clear();
      }
    }
    size_ = unit.traits.size;
    query_ = query;
    solver().start(query);
  }

  Status advance(std::uint64_t& budget) override {
    Solver& running = solver();
    const std::uint64_t before = running.counters().expanded;
    const Status status = running.advance(budget);
    budget -= std::min(budget, running.counters().expanded - before);
    return status;
  }

  void write(Route& route) override { route.assign(solver().path()); }

  /// A running search is not stored but repeated, since its map has not changed since it began.
  void archive(Archive& archive, bool is_searching) override {
    std::vector<std::pair<int, std::string>> picks;
    picks.reserve(by_size_.size());
    for (const auto& [size, searcher] : by_size_) {
      picks.emplace_back(size, searcher.algorithm);
    }
    archive(picks, expects_many_);
    for (const auto& [size, algorithm] : picks) {
      if (archive.is_reading()) {
        by_size_.emplace(size, prepare(algorithm, size));
      }
    }
    if (!is_searching) {
      return;
    }
    archive(size_, query_);
    std::uint64_t left = archive.copy(solver().counters().expanded);
    if (archive.is_reading()) {
      solver().start(query_);
      while (left > 0 && advance(left) == Status::searching) {
      }
    }
  }

 private:
  /// Some algorithms have an index that can guide a search among other units. That `guide` is of
  /// the map without them, so it need not change whenever they move.
  struct Searcher {
    std::string algorithm;
    std::unique_ptr<Index> guide;
    std::unique_ptr<Index> index;
    std::unique_ptr<Solver> solver;
    /// The guide has yet to be told of these changes, which it takes in more quickly together.
    std::vector<Area> changed;
  };

  [[nodiscard]] bool is_auto() const { return choice_.algorithm().name == "auto"; }
  [[nodiscard]] Solver& solver() { return *by_size_.at(size_).solver; }

  [[nodiscard]] AlgorithmChoice sized(std::string_view algorithm, int size) const {
    AlgorithmChoice choice(algorithm, with_size(choice_.rules(), size), choice_.spelling());
    choice.require_if(true, Feature::update, "a map that changes");
    return choice;
  }

  [[nodiscard]] std::string pick(int size) const {
    constexpr std::size_t many_queries = 1000;
    if (!is_auto()) {
      return choice_.text();
    }
    AlgorithmChoice choice = sized(choice_.text(), size);
    choice.require_if(true, Feature::slice, "a budget");
    return std::string(
        choice.picked(grids_->without_units, expects_many_ ? many_queries : 1).resolved());
  }

  void pick_again(Searcher& searcher, int size) const {
    if (const std::string algorithm = pick(size); algorithm != searcher.algorithm) {
      replace(searcher, prepare(algorithm, size));
    }
  }

  /// Replaces a searcher so that its solver is destroyed before its indexes are.
  static void replace(Searcher& searcher, Searcher fresh) { std::swap(searcher, fresh); }

  /// No index keeps its regions, since counting them again would scan the whole map in a tick.
  [[nodiscard]] Searcher prepare(const std::string& algorithm, int size) const {
    const AlgorithmChoice choice = sized(algorithm, size);
    Searcher searcher{algorithm};
    if (choice.algorithm().guides_fallback) {
      searcher.guide = choice.prepare(grids_->without_units, {.workers = {1}}).index;
      searcher.guide->drop_regions();
      searcher.index = sized(choice.algorithm().fallback, size).prepare(grids_->among_units).index;
      searcher.solver = searcher.guide->make_guided_solver(*searcher.index);
    } else {
      searcher.index = choice.prepare(grids_->among_units).index;
      searcher.solver = searcher.index->make_solver();
    }
    searcher.index->drop_regions();
    return searcher;
  }

  const RouterGrids* grids_;
  AlgorithmChoice choice_;
  bool expects_many_ = false;
  std::map<int, Searcher> by_size_;
  /// The last search was for a unit of this size, between these ends.
  int size_ = 0;
  Query query_;
};

}  // namespace

std::unique_ptr<Router> make_catalog_router(const RouterGrids& grids, std::string_view algorithm,
                                            Rules rules, Spelling spell) {
  return std::make_unique<CatalogRouter>(grids, algorithm, rules, spell);
}

}  // namespace gridpath::multiagent
