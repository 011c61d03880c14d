#include "algorithms/anyangle/anyangle.hpp"
#include "algorithms/anyangle/labels.hpp"
#include "algorithms/anyangle/visible_corners.hpp"
#include "algorithms/hub/common/storage.hpp"
#include "grid/move_graph.hpp"
#include "search/line_of_sight.hpp"
#include "search/online_index.hpp"
#include "search/solver.hpp"
#include "support/platform.hpp"

namespace gridpath::anyangle {
namespace {

/// Answers an any-angle query by finding the wall corners that the start and the goal can see, and
/// then the best hub that those corners' labels share.
class LabelSearch final : public Solver {
 public:
  LabelSearch(const MoveGraph& graph, const LiveRegions& regions, const CornerTable& corners,
              const Labels& labels, const VisibleCorners& visible)
      : Solver(graph, &regions, {.any_angle = true, .in_plane = true}),
        corners_(&corners),
        labels_(&labels),
        visible_(&visible),
        scanner_(corners.map()),
        from_start_(corners.size(), infinite_distance) {}

 private:
  using Entry = Labels::Entry;
  /// An access node is a corner that the start or the goal sees. `entries` is the corner's label,
  /// with the hubs that a path from there can reach by bending round the corner.
  struct AccessNode {
    Distance distance;
    const Entry* entries;
    /// Only label entries up to this `WallAngle` bend the path tightly round the corner. It has a
    /// small margin, since angles are rounded.
    std::uint32_t most_angle;
  };

  void begin() override {
    start_ = half_cell_point(query().start, graph().rules().anchor);
    goal_ = half_cell_point(query().goal, graph().rules().anchor);
    start_entry_ = goal_entry_ = nullptr;
  }

  Status search(std::uint64_t) override {
    if (sees_in_plane(graph().open(), start_, goal_)) {
      return Status::found;
    }
    find_access_nodes(start_, start_access_);
    find_access_nodes(goal_, goal_access_);
    Distance* const from_start = from_start_.data();
    for_each_entry(start_access_, [&](const Entry& entry, Distance distance) {
      from_start[entry.hub] = std::min(from_start[entry.hub], distance);
    });
    Distance shortest = infinite_distance;
    const Entry* best = nullptr;
    const std::size_t read =
        for_each_entry(goal_access_, [&](const Entry& entry, Distance distance) {
          if (from_start[entry.hub] + distance < shortest) {
            shortest = from_start[entry.hub] + distance;
            best = &entry;
          }
        });
    goal_entry_ = best;
    mutable_counters() = {start_access_.size() + goal_access_.size(), read + find_start_entry()};
    return best == nullptr ? Status::no_path : Status::found;
  }

  std::span<const CornerId> corners_seen_from(Point end) {
    if (!visible_->empty()) {
      return visible_->seen_from(cell_at(end), graph().extent(), seen_);
    }
    seen_.clear();
    for (const Point point : scanner_.scan_around(end)) {
      seen_.push_back(corners_->id_at(point));
    }
    return seen_;
  }

  void find_access_nodes(Point end, std::vector<AccessNode>& access_nodes) {
    const std::span seen = corners_seen_from(end);
    access_nodes.resize(seen.size());
    for (std::size_t place = 0; place < seen.size(); ++place) {
      const Corner corner = (*corners_)[seen[place]];
      const Point sight = Point(corner.point) - end;
      const Tangent arrival = corner.tangent_of(sight);
      const Entry* const entries =
          &labels_->entries[labels_->firsts[side_id(seen[place], arrival.side)]];
      prefetch(entries);
      access_nodes[place] = {distance_of(sight), entries,
                             std::min(arrival.angle + 2U, right_angle)};
    }
  }

  /// Calls `visit(entry, distance)` for each label entry that a path can reach by bending tightly
  /// round its corner, with the hub's distance from the start or goal. Returns the number of calls.
  template <class Visit>
  static std::size_t for_each_entry(std::span<const AccessNode> access_nodes, Visit visit) {
    std::size_t count = 0;
    for (const AccessNode access : access_nodes) {
      const Entry* entry = access.entries;
      for (; entry->angle <= access.most_angle; ++entry) {
        visit(*entry, access.distance + entry->distance);
      }
      count += entry - access.entries;
    }
    return count;
  }

  /// Sets `start_entry_` to the start's label entry for the hub that `goal_entry_` names, and
  /// resets `from_start_`. Returns the number of entries that it read.
  std::size_t find_start_entry() {
    Distance* const from_start = from_start_.data();
    const std::uint32_t hub = goal_entry_ == nullptr ? no_corner : goal_entry_->hub;
    const Distance to_hub = goal_entry_ == nullptr ? infinite_distance : from_start[hub];
    return for_each_entry(start_access_, [&](const Entry& entry, Distance distance) {
      from_start[entry.hub] = infinite_distance;
      if (distance == to_hub && entry.hub == hub) {
        start_entry_ = &entry;
      }
    });
  }

  /// Appends to `path` the points from the corner that owns the label entry up to the entry's hub,
  /// without the hub. Returns the hub, as the root node of its shortest-path tree.
  Labels::Node append_path_to_hub(const Entry* entry, Path& path) const {
    std::uint32_t place = labels_->places[entry - labels_->entries.data()];
    for (; labels_->nodes[place].parent != place; place = labels_->nodes[place].parent) {
      add_point(path, labels_->nodes[place].point);
    }
    return labels_->nodes[place];
  }

  void write_turns(Path& turns) override {
    turns.push_back(start_);
    back_.clear();
    back_.push_back(goal_);
    if (goal_entry_ != nullptr) {
      add_point(turns, append_path_to_hub(start_entry_, turns).point);
      append_path_to_hub(goal_entry_, back_);
    }
    for (std::size_t place = back_.size(); place > 0; --place) {
      add_point(turns, back_.view()[place - 1]);
    }
  }

  const CornerTable* corners_;
  const Labels* labels_;
  const VisibleCorners* visible_;
  VisibilityScanner scanner_;
  std::vector<CornerId> seen_;
  std::vector<AccessNode> start_access_;
  std::vector<AccessNode> goal_access_;
  /// This holds the distance from the start to each hub. Between queries, every entry is
  /// `infinite_distance`.
  std::vector<Distance> from_start_;
  Point start_;
  Point goal_;
  /// These are the start's and goal's label entries for the best hub, or null on a straight path.
  const Entry* start_entry_ = nullptr;
  const Entry* goal_entry_ = nullptr;
  Path back_;
};

/// This holds the fastest tables that fit in the memory: labels with the corners that each cell
/// sees, labels alone, or else as much of the visibility graph as there is room for.
class LabelIndex final : public OnlineIndex {
 public:
  LabelIndex(const Grid& grid, Rules rules, std::size_t memory, const Job& job)
      : OnlineIndex(grid, rules) {
    std::optional<Labels> labels = Labels::build(corners_, memory, taken(), job.stage(0, 0.4));
    if (labels) {
      labels_ = std::move(*labels);
      visible_ = VisibleCorners::build(corners_, rules.anchor, memory - taken(), job.stage(0.4, 1));
    } else {
      build_graph(memory, job.stage(0.4, 1));
    }
  }

  LabelIndex(const Grid& grid, Rules rules, std::size_t memory, IndexReader& reader)
      : OnlineIndex(grid, rules),
        labels_(Labels::load(reader)),
        visible_(VisibleCorners::load(reader)) {
    if (labels_.firsts.size() < std::size_t{2} * corners_.size()) {
      build_graph(memory, Job({.count = 1}));
    }
  }

  void store(IndexWriter& writer) const override {
    labels_.store(writer);
    visible_.store(writer);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    if (visibility_) {
      return make_corner_search(*this, *visibility_);
    }
    return std::make_unique<LabelSearch>(graph(), regions(), corners_, labels_, visible_);
  }

 private:
  [[nodiscard]] std::size_t taken() const { return bytes().value_or(0); }

  void build_graph(std::size_t memory, const Job& job) {
    const std::size_t room = memory - std::min(memory, taken());
    visibility_.emplace(corners_, online_limits(room), job);
    if (taken() > memory) {
      throw hub::too_little(memory, "at least", taken(), "theta", "anyangle-hub");
    }
  }

  [[nodiscard]] std::size_t table_bytes() const override {
    return map_.bytes() + corners_.bytes() + labels_.bytes() + visible_.bytes() +
           (visibility_ ? visibility_->bytes() : 0);
  }

  MirroredMap map_{graph().open()};
  CornerTable corners_{map_};
  Labels labels_;
  VisibleCorners visible_;
  std::optional<VisibilityGraph> visibility_;
};

void configure_labels(const Arguments& arguments, Rules, AlgorithmSetup& setup) {
  const std::size_t memory = hub::memory_argument(arguments);
  setup.build = [memory](const Grid& grid, Rules rules, const Job& job) {
    return std::make_unique<LabelIndex>(grid, rules, memory, job);
  };
  setup.load = [memory](const Grid& grid, Rules rules, IndexReader& reader) {
    return std::make_unique<LabelIndex>(grid, rules, memory, reader);
  };
}

}  // namespace
}  // namespace gridpath::anyangle

gridpath::Algorithm gridpath::anyangle_hub_algorithm() {
  return {
      .name = "anyangle-hub",
      .summary =
          "hub labels on the corners of walls; the shortest path at any angle, fastest once built",
      .promise = {.quality = Quality::shortest_any_angle, .in_plane = true},
      .support = on_plain_maps().with_default_moves_only(),
      .features = {Feature::cache},
      .parameters = {{"memory", "256", "the most that the index may take, in MB"}},
      .configure = anyangle::configure_labels};
}
