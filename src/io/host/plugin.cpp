#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "algorithms/choice.hpp"
#include "files/text.hpp"
#include "grid/move_graph.hpp"
#include "gridpath/error.hpp"
#include "host/library.hpp"
#include "search/fill_cells.hpp"

namespace gridpath {
namespace {

/// Frees memory that a plugin owns, with the plugin's function for that if it has one.
struct Release {
  void (*free)(void*) = nullptr;

  void operator()(void* handle) const {
    if (free != nullptr) {
      free(handle);
    }
  }
};
using Handle = std::unique_ptr<void, Release>;

Error failure(const GridpathPlugin& plugin, std::string_view task, const char* message) {
  return Error(fmt::format("the plugin {} failed to {}: {}", plugin.name, task,
                           message == nullptr ? "it gave no reason" : message),
               ErrorKind::plugin);
}

std::uint64_t to_count(std::int64_t reported) {
  return reported < 0 ? Counters::unknown : static_cast<std::uint64_t>(reported);
}

class PluginSolver final : public Solver {
 public:
  PluginSolver(const MoveGraph& graph, const GridpathPlugin& plugin, Handle handle)
      : Solver(graph, nullptr,
               {.any_angle = plugin.path_form == GRIDPATH_PLANE,
                .in_plane = plugin.path_form == GRIDPATH_PLANE}),
        plugin_(&plugin),
        handle_(std::move(handle)) {}

  double found_cost() override {
    if (status() != Status::found || query().start == query().goal) {
      return 0;
    }
    if (!is_well_formed()) {
      return std::nan("");
    }
    return answer_.cost == -1 ? Solver::found_cost() : answer_.cost;
  }

 private:
  void begin() override { answer_ = {.cost = -1, .expanded = -1, .generated = -1}; }

  Status search(std::uint64_t) override {
    const std::int32_t result =
        plugin_->solve(handle_.get(), std::bit_cast<GridpathPoint>(pack(query().start)),
                       std::bit_cast<GridpathPoint>(pack(query().goal)), &answer_);
    mutable_counters() = {to_count(answer_.expanded), to_count(answer_.generated)};
    if (answer_.points == nullptr) {
      answer_.point_count = 0;
    }
    switch (result) {
      case GRIDPATH_FOUND:
        return Status::found;
      case GRIDPATH_NO_PATH:
        return Status::no_path;
      case GRIDPATH_GAVE_UP:
        return Status::gave_up;
      default:
        throw failure(*plugin_,
                      fmt::format("answer the query from {} to {}", to_string(query().start),
                                  to_string(query().goal)),
                      answer_.error);
    }
  }

  // Writes the path's turning points, converting them if the plugin gave every cell. A malformed
  // path is copied unchanged, since converting might hide its fault from the checker.
  void write_turns(Path& turns) override {
    if (plugin_->path_form == GRIDPATH_CELLS && is_well_formed()) {
      keep_turns(path(PathForm::cells), turns);
    } else {
      copy_given(turns);
    }
  }

  void write_cells(Path& cells) override {
    if (plugin_->path_form == GRIDPATH_TURNS && is_well_formed()) {
      fill_cells(path(PathForm::turns), cells);
    } else {
      copy_given(cells);
    }
  }

  void copy_given(Path& path) const {
    if (answer_.point_count > 0) {
      std::memcpy(path.make_room(answer_.point_count), answer_.points,
                  answer_.point_count * sizeof(PackedPoint));
      path.set_size(answer_.point_count);
    }
  }

  /// True if the answer's points lie on the map, and are joined as the plugin's path form says.
  [[nodiscard]] bool is_well_formed() const {
    const auto given = [this](std::size_t index) -> Point {
      return std::bit_cast<PackedPoint>(answer_.points[index]);
    };
    if (is_in_plane()) {  // The checker decides whether the path's segments are free.
      return answer_.point_count > 0;
    }
    const int longest_leg = plugin_->path_form == GRIDPATH_CELLS ? 1 : max_side;
    for (std::size_t index = 0; index < answer_.point_count; ++index) {
      if (!graph().extent().contains(given(index))) {
        return false;
      }
      const Point leg = index == 0 ? Point{1, 0} : given(index) - given(index - 1);
      if (leg == Point{} || leg != sign(leg) * longer_side(leg) || longer_side(leg) > longest_leg) {
        return false;
      }
    }
    return answer_.point_count > 0;
  }

  const GridpathPlugin* plugin_;
  Handle handle_;
  GridpathAnswer answer_{};
};

std::vector<std::uint8_t> open_flags(const MoveGraph& graph) {
  std::vector<std::uint8_t> flags;
  flags.reserve(graph.extent().cell_count());
  for_each_point(graph.extent(),
                 [&](Point cell) { flags.push_back(graph.open().test(cell) ? 1 : 0); });
  return flags;
}

class PluginIndex final : public Index {
 public:
  PluginIndex(const LoadedPlugin& plugin, const Arguments& keys, const Grid& grid, Rules rules)
      : plugin_(plugin.description),
        update_(plugin.update),
        graph_(grid, rules),
        open_(open_flags(graph_)),
        costs_(graph_.has_costs() ? Grid(grid.extent(), graph_.cell_costs()).cost_grid().costs
                                  : std::vector<double>()),
        map_{grid.width(),
             grid.height(),
             moves_bit(rules),
             open_.data(),
             graph_.has_costs() ? costs_.data() : nullptr,
             graph_.has_costs() ? step_cost_bit(rules.step_cost) : 0,
             anchor_bit(rules.anchor)} {
    std::vector<GridpathArgument> arguments;
    for (const auto& [key, value] : keys) {
      arguments.push_back({key.c_str(), value.c_str()});
    }
    const char* error = nullptr;
    handle_ = {arguments.empty()
                   ? plugin_->prepare(&map_, &error)
                   : plugin.prepare_with(&map_, arguments.data(), arguments.size(), &error),
               {plugin_->free_index}};
    if (!handle_) {
      throw failure(*plugin_, "prepare the map", error);
    }
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver() const override {
    Handle solver = plugin_->make_solver == nullptr
                        ? Handle(handle_.get())
                        : Handle(plugin_->make_solver(handle_.get()), {plugin_->free_solver});
    if (!solver) {
      throw failure(*plugin_, "make a solver", nullptr);
    }
    return std::make_unique<PluginSolver>(graph_, *plugin_, std::move(solver));
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    return plugin_->index_bytes == nullptr
               ? std::nullopt
               : if_known(to_count(plugin_->index_bytes(handle_.get())));
  }

  void update(const Grid& grid, std::span<const Area> changed) override {
    if (update_ == nullptr) {
      Index::update(grid, changed);
      return;
    }
    for (const Area area : changed) {
      graph_.update(grid, area);
    }
    std::vector<GridpathArea> areas;
    for (const Area area : changed) {
      if (const std::optional<Area> box = copy_cells(graph_.affected_by(area))) {
        areas.push_back({box->first.x, box->first.y, box->extent().width, box->extent().height});
      }
    }
    const char* error = nullptr;
    if (!areas.empty() && update_(handle_.get(), areas.data(), areas.size(), &error) != 0) {
      throw failure(*plugin_, "update the map", error);
    }
  }

 private:
  /// Copies the cells of `area` from the graph into the plugin's arrays. Returns the smallest area
  /// that holds all that differed, if any did.
  std::optional<Area> copy_cells(Area area) {
    std::optional<Area> box;
    for_each_point(area, [&](Point cell) {
      const CellIndex place = graph_.extent().index_of(cell);
      const std::uint8_t flag = graph_.open().test(cell) ? 1 : 0;
      bool differs = std::exchange(open_[place], flag) != flag;
      if (!costs_.empty()) {
        const double cost = graph_.cell_cost(place);
        differs = std::exchange(costs_[place], cost) != cost || differs;
      }
      if (differs) {
        box = box ? box->including(cell) : square_at(cell, 1);
      }
    });
    return box;
  }

  const GridpathPlugin* plugin_;
  decltype(&gridpath_update) update_;
  MoveGraph graph_;
  std::vector<std::uint8_t> open_;
  std::vector<double> costs_;
  GridpathMap map_;
  Handle handle_;
};

void configure_plugin(const Arguments& arguments, Rules, AlgorithmSetup& setup) {
  if (arguments.at("file").empty()) {
    throw Error("plugin needs a shared library; write -a plugin:file=PATH");
  }
  const LoadedPlugin plugin = load_plugin(arguments.at("file"));
  Arguments keys = arguments;
  keys.erase("file");
  if (!keys.empty() && plugin.prepare_with == nullptr) {
    throw Error(
        fmt::format("the plugin {} has no parameter {}; it takes file, name, and others only if it "
                    "exports gridpath_prepare_with",
                    plugin.description->name, quote(keys.begin()->first)));
  }
  setup.resolved = plugin.description->name;
  setup.promise = promise_of(*plugin.description);
  setup.support = support_of(*plugin.description);
  if (plugin.update != nullptr) {
    setup.features.push_back(Feature::update);
  }
  setup.build = [plugin, keys](const Grid& grid, Rules rules, const Job&) {
    return std::make_unique<PluginIndex>(plugin, keys, grid, rules);
  };
}

}  // namespace

std::vector<Algorithm> hosted_algorithms() {
  return {{.name = "plugin",
           .summary = "your own algorithm from a shared library; promise and rules as it declares",
           .promise = {.quality = Quality::none, .complete = false},
           .support = on_terrain().without("diagonal_cost"),
           .parameters = {{"file", "", "the shared library"}},
           .configure = configure_plugin,
           .is_plugin = true}};
}

}  // namespace gridpath
