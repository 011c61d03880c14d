#include "testing/contract.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <limits>
#include <memory>

#include "grid/grid.hpp"
#include "grid/point.hpp"
#include "grid/rules.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

/// Returns the most free cells that a test map may have for `choice`. The limit is low for an
/// algorithm whose index grows with the square of the map.
std::size_t most_free_cells_for(const AlgorithmChoice& choice) {
  return choice.support().most_free_cells ? 700 : std::numeric_limits<std::size_t>::max();
}

}  // namespace

std::vector<std::string> contenders() {
  std::vector<std::string> texts = every_algorithm();
  texts.insert(
      texts.end(),
      {"astar:heuristic=manhattan", "astar:heuristic=octile", "astar:heuristic=euclidean",
       "astar:heuristic=chebyshev", "astar:weight=1.2", "astar:landmarks=3",
       "astar:landmarks=5:weight=2", "astar:ties=shallow", "astar:ties=fifo",
       "astar:weight=3:heuristic=euclidean", "bidirectional:heuristic=zero",
       "bidirectional:heuristic=euclidean", "bidirectional:heuristic=manhattan", "hpa:cluster=2",
       "hpa:cluster=5", "crash:hand=left", "crash:hand=best", "crash:ends=both"});
  return texts;
}

std::vector<std::string> contenders_with(Feature feature) {
  std::vector<std::string> texts = contenders();
  std::erase_if(texts,
                [&](const std::string& text) { return !AlgorithmChoice(text).has(feature); });
  return texts;
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param.substr(0, info.param.find('/'));
  std::ranges::replace_if(name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

std::vector<Answer> ask_all(const Index& index, const Problem& problem, std::uint64_t slice) {
  const std::unique_ptr<Solver> solver = index.make_solver();
  std::vector<Answer> answers(problem.queries.size());
  std::ranges::transform(problem.queries, answers.begin(),
                         [&](Query query) { return ask(*solver, query, slice); });
  return answers;
}

bool Contract::has_few_rule_sets() {
  return AlgorithmChoice(GetParam(), {.corners = Corners::one}).refusal(false).has_value();
}

void Contract::expect_clause(int cases, const Clause& clause, std::optional<Feature> need) {
  expect_clause([cases](Rules, bool) { return cases; }, clause, need);
}

void Contract::expect_clause(const CaseCount& cases, const Clause& clause,
                             std::optional<Feature> need) {
  const auto holds = [&](const Problem& problem) {
    AlgorithmChoice choice(GetParam(), problem.rules);
    choice.require_if(need.has_value(), need.value_or(Feature{}), "this clause");
    const Prepared prepared = choice.prepare(problem.grid);
    return clause(choice, *prepared.index, problem);
  };
  for (const Rules& rules : every_rule_set()) {
    for (const bool with_costs : {false, true}) {
      if (const AlgorithmChoice choice(GetParam(), rules); !choice.refusal(with_costs)) {
        expect_always(rules, with_costs, cases_to_try(cases(rules, with_costs)), holds,
                      {most_free_cells_for(choice), choice.support().honours("elevation"),
                       choice.support().honours("links")});
      }
    }
  }
}

}  // namespace gridpath
