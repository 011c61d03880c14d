// A compressed path database (Botea, 2011; Strasser, Harabor and Botea, 2014) holds the first move
// from every cell to every cell, so a query only follows moves. Its paths are shortest, also on
// terrain. The time to build it grows with the square of the free cells.

#include <algorithm>
#include <cstdint>
#include <memory>

#include "algorithms/common/entries.hpp"
#include "algorithms/cpd/first_moves.hpp"
#include "grid/direction.hpp"
#include "grid/grid.hpp"
#include "grid/outcome.hpp"
#include "grid/path.hpp"
#include "grid/rules.hpp"
#include "search/index_file.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "support/job.hpp"

namespace gridpath {
namespace {

class CpdSolver final : public Solver {
 public:
  CpdSolver(const OnlineIndex& index, const FirstMoves& table)
      : Solver(index.graph(), &index.regions()), table_(&table) {}

 private:
  void begin() override { path_.clear(); }

  Status search(std::uint64_t) override {
    const Point goal = query().goal;
    const std::uint32_t target = table_->ranks[graph().extent().index_of(goal)];
    const auto move_from = [&](Point at) {
      const CellIndex cell = graph().extent().index_of(at);
      const unsigned symbol = table_->symbol(cell, target);
      return symbol == FirstMoves::obvious ? obvious_move(graph().moves(cell), goal - at)
                                           : static_cast<Direction>(symbol);
    };
    Point at = query().start;
    for (Direction move = move_from(at); at != goal;) {
      path_.push_back(at);
      // On a straight stretch the next cell is known in advance, so the look-ups can overlap.
      const Direction heading = move;
      const Point stride = step(heading);
      do {
        at = at + stride;
        move = move_from(at);
      } while (move == heading && at != goal);
    }
    path_.push_back(goal);
    mutable_counters().generated = mutable_counters().expanded = count_steps(path_.view());
    return Status::found;
  }

  void write_turns(Path& turns) override { turns.assign(path_.view()); }

  const FirstMoves* table_;
  Path path_;
};

class CpdIndex final : public OnlineIndex {
 public:
  CpdIndex(const Grid& grid, Rules rules, const Job& job)
      : OnlineIndex(grid, rules), table_(find_first_moves(graph(), job)) {}

  CpdIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : OnlineIndex(grid, rules),
        table_{reader.read<std::uint32_t>(), reader.read<std::uint64_t>(),
               reader.read<std::uint32_t>()} {}

  void store(IndexWriter& writer) const override {
    writer.write(table_.ranks);
    writer.write(table_.rows);
    writer.write(table_.runs);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<CpdSolver>(*this, table_);
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override {
    return table_.ranks.bytes() + table_.rows.bytes() + table_.runs.bytes();
  }

  FirstMoves table_;
};

void configure_cpd(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<CpdIndex>(grid, rules, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<CpdIndex>(grid, rules, reader);
  };
}

}  // namespace

Algorithm cpd_algorithm() {
  Capabilities support = on_terrain();
  support.most_free_cells = 100'000;
  return {.name = "cpd",
          .summary = "every first move precomputed; shortest, on up to 100,000 free cells",
          .support = support,
          .features = {Feature::cache},
          .configure = configure_cpd};
}

}  // namespace gridpath
