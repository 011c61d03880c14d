// JPS+ (Harabor and Grastien, 2014) is jump point search with every jump worked out beforehand. It
// finds shortest paths on plain maps, with 8 moves that cut no corners.

#include "algorithms/common/entries.hpp"
#include "algorithms/jps/jump_search.hpp"
#include "algorithms/jps/jump_table.hpp"
#include "algorithms/jps/straight_lines.hpp"
#include "support/platform.hpp"

namespace gridpath {
namespace {

struct Tables {
  JumpTable jumps;
  /// This holds where each corner's jumps begin, by corner number, so reads lie close together.
  PageArray<JumpTable::Lists> corner_lists;
};

Tables build_tables(const MoveGraph& graph, const Job& job) {
  const CornerList corners(graph.open());
  Tables tables{JumpTable(graph, corners, job), PageArray<JumpTable::Lists>(corners.size())};
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    tables.corner_lists[corner] = tables.jumps.whole_lists_of(corners[corner]);
  }
  return tables;
}

/// Supplies `JumpSearch` with precomputed jumps. The search's nodes are the corners of walls.
class StoredJumps {
 public:
  StoredJumps(const Tables& tables, const StraightLines& lines)
      : tables_(&tables), lines_(&lines) {}

  [[nodiscard]] static Length length(Point offset) { return octile_length(offset); }
  [[nodiscard]] static Point bend(Point from, Point to) { return bend_between(from, to); }
  [[nodiscard]] std::size_t node_count() const { return tables_->corner_lists.size(); }
  [[nodiscard]] static std::uint32_t node_of(Jump jump) { return corner_of(jump); }

  void prefetch(Jump jump) const {
    const JumpTable::Lists& lists = tables_->corner_lists[corner_of(jump)];
    gridpath::prefetch(tables_->jumps.list(lists[*quadrants_of(jump).begin()]));
  }

  template <class Visit>
  bool expand_start(Point start, Point goal, Visit visit) const {
    return expand_into(start, tables_->jumps.lists_of(start), straight_directions, goal, visit);
  }

  template <class Visit>
  bool expand(Jump from, Point goal, Visit visit) const {
    const JumpTable::Lists& lists = tables_->corner_lists[corner_of(from)];
    return expand_into(from.at, lists, quadrants_of(from), goal, visit);
  }

 private:
  template <class Visit>
  bool expand_into(Point from, const JumpTable::Lists& lists, DirectionSet quadrants, Point goal,
                   Visit& visit) const {
    for (const Quadrant quadrant : quadrants) {
      const Jump* jump = tables_->jumps.list(lists[quadrant]);
      for (; !jump->is_last(); ++jump) {
        visit(*jump);
      }
      if (bends_on_diagonal(from, jump->at, quadrant, goal) &&
          lines_->is_clear(bend(from, goal), goal)) {
        return true;
      }
    }
    return false;
  }

  const Tables* tables_;
  const StraightLines* lines_;
};

class JpsPlusIndex final : public OnlineIndex {
 public:
  JpsPlusIndex(const Grid& grid, Rules rules, const Job& job)
      : OnlineIndex(grid, rules), tables_(build_tables(graph(), job)) {}

  JpsPlusIndex(const Grid& grid, Rules rules, IndexReader& reader)
      : OnlineIndex(grid, rules),
        tables_{JumpTable(grid.extent(), reader), reader.read<JumpTable::Lists>()} {}

  void store(IndexWriter& writer) const override {
    tables_.jumps.store(writer);
    writer.write(tables_.corner_lists);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<JumpSearch<StoredJumps>>(*this, StoredJumps(tables_, lines_));
  }

 private:
  [[nodiscard]] std::size_t table_bytes() const override {
    return lines_.bytes() + tables_.jumps.bytes() + tables_.corner_lists.bytes();
  }

  StraightLines lines_{graph().open()};
  Tables tables_;
};

void configure_jps_plus(const Arguments&, Rules, AlgorithmSetup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<JpsPlusIndex>(grid, rules, job);
  };
  setup.load = [](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<JpsPlusIndex>(grid, rules, reader);
  };
}

}  // namespace

Algorithm jps_plus_algorithm() {
  return {.name = "jps-plus",
          .summary = "jump point search on a table of jumps; shortest",
          .support = on_plain_maps().with_default_moves_only(),
          .features = {Feature::slice, Feature::trace, Feature::cache},
          .configure = configure_jps_plus,
          .fallback = "jps"};
}

}  // namespace gridpath
