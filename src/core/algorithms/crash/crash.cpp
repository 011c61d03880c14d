#include "algorithms/crash/crash.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "algorithms/common/arguments.hpp"
#include "algorithms/common/online.hpp"
#include "algorithms/crash/tracer.hpp"
#include "grid/move_graph.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "search/loop_cutter.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"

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
  void begin() override { rival_is_shorter_ = false; }

  Status search(std::uint64_t) override {
    if (ends_ == Ends::both) {
      return race();
    }
    const Status status = trace(hand_ == Hand::left ? to_left_hand : to_right_hand, route_);
    if (hand_ == Hand::best && status == Status::found) {
      trace(to_left_hand, rival_);
      rival_is_shorter_ = graph().cost_of(rival_.view()) < graph().cost_of(route_.view());
    }
    return status;
  }

  Status take_step(Tracer& tracer) {
    tally().generated = ++tally().expanded;
    return tracer.advance();
  }

  Status trace(int to_hand, Path& turns) {
    Tracer tracer(graph(), query(), to_hand, &cutter_);
    Status status = Status::searching;
    while (status == Status::searching) {
      status = take_step(tracer);
    }
    if (status == Status::found) {
      cutter_.cut(query(), turns);
    }
    return status;
  }

  /// Runs four tracers in step, until one has arrived or has proved that it cannot. The winner
  /// walks again for the cutter, which is cheaper than a table of visits for each.
  Status race() {
    const Query backward{query().goal, query().start};
    std::array tracers{
        Tracer(graph(), query(), to_right_hand), Tracer(graph(), query(), to_left_hand),
        Tracer(graph(), backward, to_right_hand), Tracer(graph(), backward, to_left_hand)};
    while (true) {
      for (Tracer& tracer : tracers) {
        const Status status = take_step(tracer);
        if (status == Status::found) {
          tracer.retrace(cutter_);
          cutter_.cut(tracer.query(), route_);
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
          .support = on_plain_maps(),
          .parameters = {{"hand", "right", "right, left, or best to try both"},
                         {"ends", "one", "one, or both to race both hands from both ends"}},
          .configure = configure_crash};
}

}  // namespace gridpath
