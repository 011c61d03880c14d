#include "algorithms/anyangle/label_search.hpp"

#include "grid/move_graph.hpp"
#include "search/plane_sight.hpp"

namespace gridpath::plane {
namespace {

class LabelSearch final : public Solver {
 public:
  LabelSearch(const MoveGraph& graph, const LiveRegions& regions, const CornerTable& corners,
              const Labels& labels)
      : Solver(graph, &regions, {.any_angle = true, .in_plane = true}),
        corners_(&corners),
        labels_(&labels),
        scanner_(corners.floor()),
        from_start_(corners.size(), far) {}

 private:
  using Entry = Labels::Entry;
  /// The label of a corner that an end sees.
  struct Lead {
    Distance distance;
    const Entry* entries;
    /// A rounded lean may be less than that of the path that the label has.
    std::uint32_t most_lean;
  };

  void begin() override {
    start_ = spot_of(query().start, graph().rules().anchor);
    goal_ = spot_of(query().goal, graph().rules().anchor);
    start_entry_ = goal_entry_ = nullptr;
  }

  Status search(std::uint64_t) override {
    if (sees_in_plane(graph().open(), start_, goal_)) {
      return Status::found;
    }
    find_leads(start_, start_leads_);
    find_leads(goal_, goal_leads_);
    Distance* const from_start = from_start_.data();
    for_each_entry(start_leads_, [&](const Entry& entry, Distance distance) {
      from_start[entry.hub] = std::min(from_start[entry.hub], distance);
    });
    Distance shortest = far;
    const Entry* best = nullptr;
    const std::size_t read =
        for_each_entry(goal_leads_, [&](const Entry& entry, Distance distance) {
          if (from_start[entry.hub] + distance < shortest) {
            shortest = from_start[entry.hub] + distance;
            best = &entry;
          }
        });
    goal_entry_ = best;
    tally() = {start_leads_.size() + goal_leads_.size(), read + find_start_entry()};
    return best == nullptr ? Status::no_path : Status::found;
  }

  void find_leads(Point end, std::vector<Lead>& leads) {
    leads.clear();
    for (const Point spot : scanner_.scan_around(end)) {
      const Sight sight = corners_->sight_of(end, spot);
      const Entry* const entries =
          &labels_->entries[labels_->firsts[side_id(sight.corner, sight.arrival.side)]];
      leads.push_back({sight.length, entries, std::min(sight.arrival.lean + 2U, full_lean)});
    }
  }

  /// Those that keep the path taut, with their distances from the end. Returns their number.
  template <class Visit>
  static std::size_t for_each_entry(std::span<const Lead> leads, Visit visit) {
    std::size_t count = 0;
    for (const Lead lead : leads) {
      const Entry* entry = lead.entries;
      for (; entry->lean <= lead.most_lean; ++entry) {
        visit(*entry, lead.distance + entry->distance);
      }
      count += entry - lead.entries;
    }
    return count;
  }

  /// And clears the table on the way.
  std::size_t find_start_entry() {
    Distance* const from_start = from_start_.data();
    const std::uint32_t hub = goal_entry_ == nullptr ? no_corner : goal_entry_->hub;
    const Distance to_hub = goal_entry_ == nullptr ? far : from_start[hub];
    return for_each_entry(start_leads_, [&](const Entry& entry, Distance distance) {
      from_start[entry.hub] = far;
      if (distance == to_hub && entry.hub == hub) {
        start_entry_ = &entry;
      }
    });
  }

  /// Up to the hub, whose node it returns.
  Labels::Node climb(const Entry* entry, Path& path) const {
    std::uint32_t place = labels_->places[entry - labels_->entries.data()];
    for (; labels_->nodes[place].parent != place; place = labels_->nodes[place].parent) {
      add_spot(path, labels_->nodes[place].spot);
    }
    return labels_->nodes[place];
  }

  void write_turns(Path& turns) override {
    turns.push_back(start_);
    back_.clear();
    back_.push_back(goal_);
    if (goal_entry_ != nullptr) {
      add_spot(turns, climb(start_entry_, turns).spot);
      climb(goal_entry_, back_);
    }
    for (std::size_t place = back_.size(); place > 0; --place) {
      add_spot(turns, back_.view()[place - 1]);
    }
  }

  const CornerTable* corners_;
  const Labels* labels_;
  Scanner scanner_;
  std::vector<Lead> start_leads_;
  std::vector<Lead> goal_leads_;
  /// By hub; `far` between queries.
  std::vector<Distance> from_start_;
  Point start_;
  Point goal_;
  /// None if the ends see each other.
  const Entry* start_entry_ = nullptr;
  const Entry* goal_entry_ = nullptr;
  Path back_;
};

}  // namespace

std::unique_ptr<Solver> make_label_search(const MoveGraph& graph, const LiveRegions& regions,
                                          const CornerTable& corners, const Labels& labels) {
  return std::make_unique<LabelSearch>(graph, regions, corners, labels);
}

}  // namespace gridpath::plane
