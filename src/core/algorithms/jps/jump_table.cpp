#include "algorithms/jps/jump_table.hpp"

#include <algorithm>
#include <vector>

#include "algorithms/jps/stop_map.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

class ListWriter {
 public:
  ListWriter(const MoveGraph& graph, const CornerList& corners, PageArray<JumpTable::Lists>& lists)
      : graph_(&graph),
        corners_(&corners),
        stops_(StopMap::for_all_directions(graph.open())),
        lists_(&lists) {}

  void add_lists_starting_at(Point first) {
    if (graph_->open().test(first)) {
      for (const Quadrant quadrant : straight_directions) {
        if (!graph_->moves(first).has(opposite(diagonal_of(quadrant)))) {
          add_list(first, quadrant);
        }
      }
    }
  }

  [[nodiscard]] const std::vector<Jump>& jumps() const { return jumps_; }

 private:
  void add_list(Point at, Quadrant quadrant) {
    for (;; at = at + step(diagonal_of(quadrant))) {
      add_jump(at, quadrant);
      (*lists_)[graph_->extent().index_of(at)][quadrant] =
          static_cast<std::uint32_t>(jumps_.size());
      add_jump(at, turned(quadrant, 1));
      if (!graph_->moves(at).has(diagonal_of(quadrant))) {
        break;
      }
    }
    jumps_.push_back({pack(at), Jump::last});
    if (jumps_.size() > Jump::last) {
      throw Error("the map has too many jump points for a table; use jps", ErrorKind::too_large);
    }
  }

  void add_jump(Point from, Direction direction) {
    if (const Stop stop = stops_[direction].scan(from); stop.is_jump_point) {
      const Point to = from + (step(direction) * stop.distance);
      jumps_.push_back(
          {pack(to), (corners_->number_of(to) << 4) | bends_at(*graph_, to, direction).bits});
    }
  }

  const MoveGraph* graph_;
  const CornerList* corners_;
  StopMaps stops_;
  PageArray<JumpTable::Lists>* lists_;
  /// This holds all lists of jumps end to end, after a dummy, so that an entry precedes each list.
  std::vector<Jump> jumps_{{{}, Jump::last}};
};

}  // namespace

JumpTable::JumpTable(const MoveGraph& graph, const CornerList& corners, const Job& job)
    : extent_(graph.extent()), lists_(extent_.cell_count()) {
  ListWriter writer(graph, corners, lists_);
  for (int y = 0; y < extent_.height; ++y) {
    for (int x = 0; x < extent_.width; ++x) {
      writer.add_lists_starting_at({x, y});
    }
    job.report(static_cast<double>(y) / extent_.height);
  }
  jumps_ = PageArray<Jump>(writer.jumps());
}

JumpTable::JumpTable(Extent extent, IndexReader& reader)
    : extent_(extent), lists_(reader.map<Lists>()), jumps_(reader.read<Jump>()) {}

void JumpTable::store(IndexWriter& writer) const {
  writer.write(lists_);
  writer.write(jumps_);
}

JumpTable::Lists JumpTable::whole_lists_of(Point cell) const {
  Lists lists = lists_of(cell);
  for (const Quadrant quadrant : straight_directions) {
    const Jump& before = jumps_[lists[quadrant] - 1];
    lists[quadrant] -= !before.is_last() && sign(before.at - cell) == step(quadrant) ? 1 : 0;
  }
  return lists;
}

}  // namespace gridpath
