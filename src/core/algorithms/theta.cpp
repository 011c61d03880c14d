// Lazy Theta* (Nash, Koenig and Tovey, 2010) is A* in which a cell takes its neighbour's parent for
// its own, and checks only when it is expanded that it can see that parent. It finds an any-angle
// path if there is one, on plain maps with 8 moves that cut no corners.

#include <cstdint>
#include <memory>

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/direction.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "search/any_angle_path.hpp"
#include "search/best_first.hpp"
#include "search/heap_queue.hpp"
#include "search/line_of_sight.hpp"
#include "search/node_table.hpp"
#include "search/online_index.hpp"
#include "search/open_entry.hpp"
#include "search/search_order.hpp"
#include "search/solver.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

class ThetaSolver final : public Solver {
 public:
  explicit ThetaSolver(const OnlineIndex& index)
      : Solver(index.graph(), &index.regions(), {.any_angle = true}),
        nodes_(graph().extent().cell_count()),
        parents_(graph().extent().cell_count()),
        sight_(graph().open()) {}

  [[nodiscard]] std::uint64_t sight_reads() const { return sight_.reads(); }

 private:
  [[nodiscard]] CellIndex cell_of(Point point) const { return graph().extent().index_of(point); }

  [[nodiscard]] double cost_via(Point parent, Point at) const {
    return nodes_.cost(cell_of(parent)) + euclidean_length(at - parent);
  }

  void begin() override {
    nodes_.start_query();
    sight_.start_query();
    open_.reset(reach(query().start, query().start, 0));
  }

  OpenEntry reach(Point at, Point parent, double cost) {
    const double estimate = euclidean_length(query().goal - at);
    nodes_.reach(cell_of(at), cost, north);
    parents_[cell_of(at)] = pack(parent);
    ++mutable_counters().generated;
    if (is_watched()) [[unlikely]] {
      note_reached(at, parent, cost, estimate);
    }
    return {key_of(cost + estimate), pack(at), 0};
  }

  Status search(std::uint64_t budget) override {
    return run_best_first(open_, nodes_, graph().extent(), budget, mutable_counters(),
                          [&](const OpenEntry& entry, CellIndex cell) {
                            if (is_watched()) [[unlikely]] {
                              note_expanded(entry.at);
                            }
                            if (!sees(parents_[cell], entry.at)) {
                              adopt_best_neighbour(entry.at, cell);
                            }
                            expand(entry.at, cell);
                            return Point(entry.at) == query().goal;
                          });
  }

  /// True if `parent` sees `at`. It first tries to infer that from closed neighbours, since along a
  /// corridor the parent stays the same, and reading each segment whole would take quadratic time.
  bool sees(Point parent, Point at) {
    const auto is_seen = [&](Point before) {
      return has_closed(nodes_, cell_of(before)) && parents_[cell_of(before)] == pack(parent);
    };
    return follows_in_sight(graph().open(), parent, at, is_seen) || sight_.is_clear(parent, at);
  }

  /// Makes the expanded neighbour that gives the cheapest path the parent of the cell `at`. There
  /// always is one, since the cell was reached from it.
  void adopt_best_neighbour(Point at, CellIndex cell) {
    double best = wall;
    for (const Direction direction : graph().moves(cell)) {
      const Point neighbour = at + step(direction);
      if (has_closed(nodes_, cell_of(neighbour)) && cost_via(neighbour, at) < best) {
        best = cost_via(neighbour, at);
        parents_[cell] = pack(neighbour);
      }
    }
    nodes_.reach(cell, best, north);
    nodes_.close(cell);
  }

  void expand(Point from, CellIndex cell) {
    const Point parent = parents_[cell];
    for (const Direction direction : graph().moves(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (const Point at = from + step(direction); !has_closed(nodes_, next)) {
        if (const double cost = cost_via(parent, at); nodes_.improves(next, cost)) {
          open_.push(reach(at, parent, cost));
        }
      }
    }
  }

  void write_turns(Path& turns) override {
    for (Point at = query().goal; at != query().start; at = parents_[cell_of(at)]) {
      turns.push_back(at);
    }
    turns.push_back(query().start);
    turns.reverse();
    smooth_path(graph(), turns.view(), turns);
  }

  NodeTable<double> nodes_;
  PageArray<PackedPoint> parents_;
  SightLines sight_;
  HeapQueue open_;
};

void configure_theta(const Arguments&, Rules, AlgorithmSetup& setup) {
  search_online(setup,
                [](const OnlineIndex& index) { return std::make_unique<ThetaSolver>(index); });
}

}  // namespace

std::uint64_t sight_reads_of(const Solver& theta) {
  return dynamic_cast<const ThetaSolver&>(theta).sight_reads();
}

Algorithm theta_algorithm() {
  return {.name = "theta",
          .summary = "Lazy Theta*; finds an any-angle path if one exists",
          .promise = {.quality = Quality::any_angle, .bound = unbounded},
          .support = on_plain_maps().with_default_moves_only(),
          .features = {Feature::slice, Feature::trace, Feature::update},
          .configure = configure_theta};
}

}  // namespace gridpath
