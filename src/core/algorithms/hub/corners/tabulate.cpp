#include "algorithms/hub/corners/tabulate.hpp"

#include <numbers>
#include <unordered_map>

#include "algorithms/hub/common/hub_lists.hpp"
#include "algorithms/hub/corners/climb.hpp"
#include "algorithms/hub/corners/end.hpp"

namespace gridpath::hub {
namespace {

double octile_cost(Point offset) {
  return (longer_side(offset) - shorter_side(offset)) +
         (std::numbers::sqrt2 * shorter_side(offset));
}

/// Tries the same three kinds of route as a single query does.
class Tabulator {
 public:
  Tabulator(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
            const Scanner* scanner)
      : lines_(&lines),
        tables_(&tables),
        end_(graph.extent(), scanner),
        climb_(tables),
        hubs_(tables.node_count),
        by_hub_(tables.node_count) {}

  void add_target(std::size_t number, Point at) {
    attach(at);
    by_hub_.add(number, hubs_);
    targets_.emplace_back(number, end_.outlook());
  }

  void fill(Point start, std::span<double> row) {
    attach(start);
    by_hub_.lower(hubs_, row);
    for (const auto& [number, target] : targets_) {
      if (end_.outlook().sees(target.at, *lines_)) {
        row[number] = octile_cost(target.at - start);
      }
    }
    for (const Anchor& anchor : end_.anchors()) {
      const double to_bend = octile_cost(anchor.jump_point - start);
      for (const auto& [number, rest] : targets_seeing(anchor.jump_point)) {
        row[number] = std::min(row[number], to_bend + rest);
      }
    }
  }

 private:
  using Sighting = std::pair<std::size_t, double>;

  /// Many starts share a bend, so the answer is kept.
  std::span<const Sighting> targets_seeing(Point bend) {
    constexpr std::size_t most_kept = 4'000'000;
    if (sightings_.size() > most_kept) {
      sightings_.clear();
      sightings_of_.clear();
    }
    const auto [entry, is_new] = sightings_of_.try_emplace((bend.y * max_side) + bend.x);
    auto& [first, end] = entry->second;
    if (is_new) {
      first = sightings_.size();
      for (const auto& [number, target] : targets_) {
        if (target.sees(bend, *lines_)) {
          sightings_.emplace_back(number, octile_cost(target.at - bend));
        }
      }
      end = sightings_.size();
    }
    return std::span(sightings_).subspan(first, end - first);
  }

  void attach(Point at) {
    const Metric metric = tables_->metric;
    end_.attach(at, *tables_);
    hubs_.clear();
    for (const Anchor& anchor :
         tables_->needs_climbing() ? climb_.run(end_.anchors()) : end_.anchors()) {
      const Key* const label = &tables_->labels[anchor.note];
      for (const Key key : std::span(label + 1, static_cast<std::size_t>(*label))) {
        const Length length = anchor.distance + (key & ~metric.hub_mask);
        hubs_.offer(metric.hub_of(key),
                    static_cast<double>(length) / static_cast<double>(metric.straight));
      }
    }
  }

  const StraightLines* lines_;
  const Tables* tables_;
  End end_;
  Climb climb_;
  HubList hubs_;
  TargetsByHub by_hub_;
  std::vector<std::pair<std::size_t, Outlook>> targets_;
  std::vector<Sighting> sightings_;
  /// By bend, a range of those.
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> sightings_of_;
};

}  // namespace

void tabulate(const MoveGraph& graph, const StraightLines& lines, const Tables& tables,
              const Scanner* scanner, const CostTable& table, const Job& job) {
  Tabulator tabulator(graph, lines, tables, scanner);
  fill_table(tabulator, graph, table, job);
}

}  // namespace gridpath::hub
