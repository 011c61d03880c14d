#include "gridpath/algorithms/bfs.hpp"

#include "gridpath/search/online_index.hpp"
#include "gridpath/search/trace_back.hpp"

namespace gridpath {
namespace {

class BfsSolver final : public Solver {
 public:
  explicit BfsSolver(const OnlineIndex& index)
      : Solver(index.graph(), &index.regions()), marks_(graph().extent().cell_count()) {}

 private:
  /// The query's number times 8, plus the direction of arrival.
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
    tally().generated = 1;
  }

  Status search(std::uint64_t budget) override {
    const CellIndex goal = graph().extent().index_of(query().goal);
    for (; budget > 0; --budget) {
      if (position_ == wave_.size() && !start_next_wave()) {
        return Status::no_path;
      }
      expand(wave_[position_++]);
      if (marks_[goal] >= stamp_) {
        return Status::found;
      }
    }
    return Status::searching;
  }

  /// Copies instead of swapping, so that neither list has to grow when a query is asked again.
  bool start_next_wave() {
    wave_ = next_wave_;
    next_wave_.clear();
    position_ = 0;
    return !wave_.empty();
  }

  void expand(CellIndex cell) {
    ++tally().expanded;
    for (const Direction direction : graph().moves(cell)) {
      const CellIndex next = graph().neighbour(cell, direction);
      if (marks_[next] < stamp_) {
        marks_[next] = static_cast<Mark>(stamp_ + direction);
        next_wave_.push_back(next);
        ++tally().generated;
      }
    }
  }

  void write_turns(Path& turns) override {
    const auto arrival_at = [this](Point at) {
      return static_cast<Direction>(marks_[graph().extent().index_of(at)] % directions);
    };
    trace_back(query(), arrival_at, turns);
  }

  PageArray<Mark> marks_;
  Mark stamp_ = 0;
  std::vector<CellIndex> wave_;
  std::vector<CellIndex> next_wave_;
  std::size_t position_ = 0;
};

class BfsIndex final : public OnlineIndex {
 public:
  using OnlineIndex::OnlineIndex;

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    return std::make_unique<BfsSolver>(*this);
  }
};

void configure(const Arguments&, Rules, Setup& setup) {
  setup.build = [](const Grid& grid, Rules rules, const Progress&) {
    return std::make_unique<BfsIndex>(grid, rules);
  };
}

}  // namespace

Algorithm bfs_algorithm() {
  return {.name = "bfs",
          .summary = "breadth-first wave; fewest steps, whatever they cost",
          .promise = {.quality = Quality::fewest_steps},
          .features = {Feature::slice},
          .configure = configure};
}

}  // namespace gridpath
