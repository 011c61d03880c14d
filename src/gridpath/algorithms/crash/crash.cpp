#include "gridpath/algorithms/crash/crash.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "gridpath/algorithms/arguments.hpp"
#include "gridpath/algorithms/crash/tracer.hpp"
#include "gridpath/algorithms/online.hpp"
#include "gridpath/grid/move_graph.hpp"
#include "gridpath/grid/outcome.hpp"
#include "gridpath/grid/path.hpp"
#include "gridpath/grid/rules.hpp"
#include "gridpath/search/loop_cutter.hpp"
#include "gridpath/search/online_index.hpp"
#include "gridpath/search/solver.hpp"

namespace gridpath {
namespace {

enum class Hand : std::uint8_t { right, left, best };
constexpr auto names_of(Hand) { return std::to_array<std::string_view>({"right", "left", "best"}); }

enum class Ends : std::uint8_t { one, both };
constexpr auto names_of(Ends) { return std::to_array<std::string_view>({"one", "both"}); }

class CrashSolver final : public Solver {
 public:
  CrashSolver(const MoveGraph& graph, Hand hand, Ends ends)
      : Solver(graph, nullptr), hand_(hand), ends_(ends), cutter_(graph) {}

 private:
  void begin() override {
    const Query backward{query().goal, query().start};
    tracers_[0].start(graph(), query(), 1);
    tracers_[1].start(graph(), query(), 3);
    tracers_[2].start(graph(), backward, 1);
    tracers_[3].start(graph(), backward, 3);
  }

  Status search(std::uint64_t) override {
    const std::span<Tracer> all(tracers_);
    rival_is_shorter_ = false;
    if (ends_ == Ends::both) {
      return race(all, route_);
    }
    const Status status = race(all.subspan(hand_ == Hand::left ? 1 : 0, 1), route_);
    if (hand_ == Hand::best && status == Status::found) {
      race(all.subspan(1, 1), rival_);
      rival_is_shorter_ = graph().cost_of(rival_.view()) < graph().cost_of(route_.view());
    }
    return status;
  }

  /// Runs tracers in step, until one has arrived or has proved that it cannot.
  Status race(std::span<Tracer> tracers, Path& turns) {
    while (true) {
      for (Tracer& tracer : tracers) {
        tally().generated = ++tally().expanded;
        const Status status = tracer.advance();
        if (status == Status::found) {
          cutter_.cut(tracer.trail(), turns);
        }
        if (status != Status::searching) {
          return status;
        }
      }
    }
  }

  void write_turns(Path& turns) override {
    keep_turns((rival_is_shorter_ ? rival_ : route_).view(), turns);
    if (turns.view().front() != query().start) {
      turns.reverse();
    }
  }

  Hand hand_;
  Ends ends_;
  LoopCutter cutter_;
  std::array<Tracer, 4> tracers_;
  Path route_;
  Path rival_;
  bool rival_is_shorter_ = false;
};

void configure_crash(const Arguments& arguments, Rules, Setup& setup) {
  const auto hand = named_argument<Hand>(arguments, "hand");
  const auto ends = named_argument<Ends>(arguments, "ends");
  if (ends == Ends::both && hand == Hand::left) {
    setup.warnings.emplace_back("with ends=both, crash uses both hands");
  }
  search_online(setup, [=](const OnlineIndex& index) {
    return std::make_unique<CrashSolver>(index.graph(), hand, ends);
  });
}

}  // namespace

Algorithm crash_algorithm() {
  return {.name = "crash",
          .summary = "walks at the goal and follows walls; finds a path if one exists",
          .promise = {.quality = Quality::none},
          .support = {.costs = false},
          .parameters = {{"hand", "right", "right, left, or best to try both"},
                         {"ends", "one", "one, or both to race both hands from both ends"}},
          .configure = configure_crash};
}

}  // namespace gridpath
