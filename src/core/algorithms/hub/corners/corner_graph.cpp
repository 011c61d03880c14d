#include "algorithms/hub/corners/corner_graph.hpp"

#include <algorithm>

#include "algorithms/jps/jump.hpp"
#include "algorithms/jps/stop_map.hpp"

namespace gridpath::hub::corners {
namespace {

/// Returns the moves with which a shortest path over open ground to `offset` can start.
DirectionSet first_moves_over(Point offset) {
  const Point rest = offset - bend_between({}, offset);
  return DirectionSet::of(direction_of(offset), direction_of(rest == Point{} ? offset : rest));
}

BitMatrix without_corners(BitMatrix open, const BitMatrix& corners) {
  for (int y = 0; y < open.extent().height; ++y) {
    std::ranges::transform(open.row(y), corners.row(y), open.row(y).begin(), std::bit_xor());
  }
  return open;
}

class ArcFinder {
 public:
  ArcFinder(const MoveGraph& graph, const CornerList& corners, std::vector<Arcs>& arcs)
      : graph_(&graph),
        corners_(&corners),
        stops_(StopMap::for_all_directions(without_corners(graph.open(), corners.bits()))),
        arcs_(&arcs) {}

  /// Adds the arcs between `corner` and the corners in one half of the plane. The corners in the
  /// other half add their own arcs to it.
  void join(Point corner) {
    join_along(corner, corner, south, max_side);
    join_along(corner, corner, east, max_side);
    sweep(corner, north);
    sweep(corner, east);
  }

 private:
  /// Joins `corner` to the corners that it reaches in `quadrant` by going diagonally and then
  /// straight. No straight scan may go further than an earlier, parallel one did.
  void sweep(Point corner, Quadrant quadrant) {
    const Direction right = turned(quadrant, 1);
    int left_room = scan(corner, quadrant).distance - 1;
    int right_room = scan(corner, right).distance - 1;
    for (Point at = corner; graph_->moves(at).has(diagonal_of(quadrant));) {
      at = at + step(diagonal_of(quadrant));
      if (corners_->bits().test(at)) {
        add_edge(corner, at);
        return;
      }
      left_room = join_along(corner, at, quadrant, left_room);
      right_room = join_along(corner, at, right, right_room);
    }
  }

  /// Joins `corner` to the corner that a scan from `from` finds within `room` steps, if there is
  /// one. Returns how many steps later scans in this direction may take.
  int join_along(Point corner, Point from, Direction direction, int room) {
    const Stop stop = scan(from, direction);
    if (stop.is_jump_point && stop.distance <= room) {
      add_edge(corner, from + (step(direction) * stop.distance));
    }
    return std::min(room, stop.distance - 1);
  }

  /// Returns the distance to the next wall or corner in `direction`, and whether it is a corner.
  [[nodiscard]] Stop scan(Point from, Direction direction) const {
    const int distance = stops_[direction].distance_to_wall(from);
    const Point end = from + (step(direction) * distance);
    return {distance, graph_->extent().contains(end) && corners_->bits().test(end)};
  }

  void add_edge(Point a, Point b) {
    for (const auto& [tail, head] : {std::pair(a, b), std::pair(b, a)}) {
      (*arcs_)[corners_->number_of(tail)].push_back(
          {.head = corners_->number_of(head),
           .first_moves = first_moves_over(head - tail),
           .first_moves_back = first_moves_over(tail - head)});
    }
  }

  const MoveGraph* graph_;
  const CornerList* corners_;
  StopMaps stops_;
  std::vector<Arcs>* arcs_;
};

/// Returns an upper bound on the steps from any cell to any corner, taken from the depth of a
/// spanning forest.
std::uint64_t most_steps(const CornerGraph& graph) {
  std::vector<std::uint64_t> depth(graph.points.size());
  std::uint64_t deepest = 0;
  for (Node root = 0; root < depth.size(); ++root) {
    if (depth[root] != 0) {
      continue;
    }
    depth[root] = 1;
    std::vector<Node> queue{root};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Node tail = queue[next];
      for (const Arc& arc : graph.arcs[tail]) {
        if (depth[arc.head] == 0) {
          depth[arc.head] =
              depth[tail] + longer_side(Point(graph.points[arc.head]) - graph.points[tail]);
          deepest = std::max(deepest, depth[arc.head]);
          queue.push_back(arc.head);
        }
      }
    }
  }
  return (2 * deepest) + max_side;
}

}  // namespace

CornerGraph build_corner_graph(const MoveGraph& graph, const CornerList& corners, const Job& job) {
  CornerGraph joined{.arcs = std::vector<Arcs>(corners.size())};
  ArcFinder finder(graph, corners, joined.arcs);
  for (Node node = 0; node < corners.size(); ++node) {
    joined.points.push_back(pack(corners[node]));
    finder.join(corners[node]);
    job.poll_at_times(node);
  }
  joined.metric = Metric::fitting(corners.size(), most_steps(joined));
  for (Node node = 0; node < corners.size(); ++node) {
    for (Arc& arc : joined.arcs[node]) {
      arc.length = joined.metric.octile(corners[arc.head] - corners[node]);
    }
  }
  return joined;
}

}  // namespace gridpath::hub::corners
