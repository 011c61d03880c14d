// Breadth-first search (Lee, 1961) spreads a wave from the start, and stores the direction in which
// each cell was reached. The path has the fewest steps, whatever they cost.

#include "algorithms/common/algorithm.hpp"
#include "algorithms/common/entries.hpp"
#include "grid/path.hpp"
#include "search/online_index.hpp"

namespace gridpath {
namespace {

class BfsSolver final : public Solver {
 public:
  explicit BfsSolver(const OnlineIndex& index)
      : Solver(index.graph(), &index.regions(), {.partial = true}),
        marks_(graph().extent().cell_count()),
        parents_(graph().is_regular() ? 0 : marks_.size()) {}

 private:
  /// A cell's mark is the query's number times 8, plus the direction of arrival.
  using Mark = std::uint16_t;
  static constexpr Mark directions = 8;

  void begin() override {
    stamp_ += directions;
    if (stamp_ == 0) {
      marks_.reset_to_zero();
      stamp_ = directions;
    }
    const CellIndex start = graph().extent().index_of(query().start);
    marks_[start] = stamp_;
    wave_.assign(1, start);
    next_wave_.clear();
    position_ = 0;
    mutable_counters().generated = 1;
    depth_ = 0;
    if (is_watched()) {
      note_reached(query().start, query().start, 0, 0);
    }
  }

  Status search(std::uint64_t budget) override {
    return is_watched() ? run<true>(budget) : run<false>(budget);
  }

  template <bool Watched>
  Status run(std::uint64_t budget) {
    const CellIndex goal = graph().extent().index_of(query().goal);
    const bool is_regular = graph().is_regular();
    for (; budget > 0; --budget) {
      if (position_ == wave_.size() && !start_next_wave()) {
        return Status::no_path;
      }
      const std::size_t known = next_wave_.size();
      is_regular ? expand(wave_[position_++]) : expand_any(wave_[position_++]);
      if constexpr (Watched) {
        note_step(wave_[position_ - 1], std::span(next_wave_).subspan(known));
      }
      if (marks_[goal] >= stamp_) {
        return Status::found;
      }
    }
    return Status::searching;
  }

  /// Moves on to the next depth, and returns false if it has no cells. The list is copied and not
  /// swapped, so that neither list has to grow when a query is asked again.
  bool start_next_wave() {
    wave_ = next_wave_;
    next_wave_.clear();
    position_ = 0;
    ++depth_;
    return !wave_.empty();
  }

  void note_step(CellIndex cell, std::span<const CellIndex> reached) {
    const Point from = graph().extent().point_at(cell);
    note_expanded(from);
    for (const CellIndex next : reached) {
      note_reached(graph().extent().point_at(next), from, depth_ + 1, 0);
    }
  }

  void expand(CellIndex cell) {
    ++mutable_counters().expanded;
    for (const Direction direction : graph().moves(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (marks_[next] < stamp_) {
        marks_[next] = static_cast<Mark>(stamp_ + direction);
        next_wave_.push_back(next);
        ++mutable_counters().generated;
      }
    }
  }

  /// Does the work of `expand` on a graph that is not regular.
  void expand_any(CellIndex cell) {
    ++mutable_counters().expanded;
    const Point from = graph().extent().point_at(cell);
    graph().for_each_neighbour(from, Flow::from, [&](Point to) {
      if (const CellIndex next = graph().extent().index_of(to); marks_[next] < stamp_) {
        marks_[next] = stamp_;
        parents_[next] = pack(from);
        next_wave_.push_back(next);
        ++mutable_counters().generated;
      }
    });
  }

  /// Bounds the cost of any path to `at` yet to be found. It is infinite once `at` is reached.
  [[nodiscard]] double least_cost_to(Point at) const override {
    const double least_step = graph().has_extra_steps() ? 0 : graph().cheapest_cost();
    return marks_[graph().extent().index_of(at)] >= stamp_ ? wall : (depth_ + 1) * least_step;
  }

  void write_turns(Path& turns) override {
    const auto arrival_at = [this](Point at) {
      return static_cast<Direction>(marks_[graph().extent().index_of(at)] % directions);
    };
    const auto parent_of = [this](Point at) { return parents_[graph().extent().index_of(at)]; };
    graph().is_regular() ? trace_back(query(), arrival_at, turns)
                         : trace_cells(query(), parent_of, turns);
  }

  PageArray<Mark> marks_;
  PageArray<PackedPoint> parents_;
  Mark stamp_ = 0;
  std::vector<CellIndex> wave_;
  std::vector<CellIndex> next_wave_;
  std::size_t position_ = 0;
  int depth_ = 0;
};

void configure_bfs(const Arguments&, Rules, AlgorithmSetup& setup) {
  search_online(setup, [](const OnlineIndex& index) { return std::make_unique<BfsSolver>(index); });
}

}  // namespace

Algorithm bfs_algorithm() {
  return {.name = "bfs",
          .summary = "breadth-first wave; fewest steps, whatever they cost",
          .promise = {.quality = Quality::fewest_steps},
          .support = on_any_graph(),
          .features = {Feature::slice, Feature::partial, Feature::trace, Feature::update},
          .configure = configure_bfs};
}

}  // namespace gridpath
