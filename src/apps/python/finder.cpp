#include <optional>
#include <string>

#include "grid/extent.hpp"
#include "python/binding.hpp"

namespace gridpath::python {
namespace {

/// A search expands this many nodes between two checks for Ctrl-C.
constexpr std::uint64_t expansions_in_a_slice = 1 << 20;

struct Answer {
  Status status;
  double cost;
  std::uint64_t expanded;
  std::vector<Point> cells;
  /// These points replace `cells` for an any-angle path, whose turns need not be at cell centres.
  std::vector<PlanePoint> plane;
  std::string reason;
  std::vector<std::size_t> links;
  std::size_t blocked_cells;
};

/// Copies the search's answer. `recycled` is an earlier answer, whose memory is used again.
Answer answer_of(Status status, Search& search, Answer recycled = {}) {
  const bool has_path = status == Status::found || status == Status::partial;
  Answer answer{status, has_path ? search.cost() : wall, search.expanded(),
                std::move(recycled.cells)};
  if (search.is_in_plane()) {
    answer.cells.clear();
    answer.plane = search.plane_path();
  } else {
    answer.cells = search.path();
    answer.links = search.links();
    answer.blocked_cells = search.blocked_cells();
  }
  return answer;
}

py::tuple tuple_of(const Answer& answer) {
  const py::array path =
      answer.plane.empty()
          ? py::array(array_of(answer.cells))
          : py::array(array_of<double>(std::span(answer.plane), {std::ssize(answer.plane), 2}));
  return py::make_tuple(static_cast<int>(answer.status), answer.cost, answer.expanded, path,
                        answer.links, answer.blocked_cells);
}

Status finish(Search& search) {
  Status status = search.advance(expansions_in_a_slice);
  for (; status == Status::searching; status = search.advance(expansions_in_a_slice)) {
    throw_if_interrupted();
  }
  return status;
}

py::tuple find(Finder& finder, Pair start, Pair goal) {
  thread_local Answer last;  // Allocating would take a tenth of the time of a `hub` query.
  last = finder.reading([&] {
    return finder.searches.lend(finder.pathfinder, [&](Search& search) {
      search.start(point_of(start), point_of(goal));
      const Status status = finish(search);
      return answer_of(status, search, std::move(last));
    });
  });
  return tuple_of(last);
}

/// Runs a query with the options in `keywords`. If it `explains`, a failure comes with its reason.
py::tuple find_with(Finder& finder, Pair start, const Cells& goal_cells, const py::object& keywords,
                    bool explains) {
  const std::vector<Point> goals = points_of(goal_cells);
  const std::vector<Point> via = points_of(keywords.attr("via").cast<Cells>());
  Occupancy occupancy;
  for (const Point cell : points_of(keywords.attr("occupied").cast<Cells>())) {
    occupancy.occupy(cell);
  }
  QueryOptions options{.partial = keywords.attr("partial").cast<bool>(),
                       .occupancy = occupancy.empty() ? nullptr : &occupancy,
                       .within = keywords.attr("within").cast<int>(),
                       .via = via,
                       .leave_blocked = keywords.attr("leave_blocked").cast<bool>()};
  options.max_expanded = keywords.attr("max_expanded")
                             .cast<std::optional<std::uint64_t>>()
                             .value_or(options.max_expanded);
  const bool smooths = keywords.attr("smooth").cast<bool>();
  const Answer answer = finder.reading([&] {
    return finder.searches.lend(finder.pathfinder, [&](Search& search) {
      search.start_nearest(point_of(start), goals, options);
      const Status status = finish(search);
      if (smooths) {
        search.smooth();
      }
      Answer found = answer_of(status, search);
      found.reason = explains ? search.reason() : "";
      return found;
    });
  });
  return py::make_tuple(tuple_of(answer), answer.reason);
}

template <class Work>
auto in_batch(Finder& finder, std::size_t threads, Work work) {
  const Batch::Options options{{threads}, is_interrupted};
  return finder.reading([&] {
    return finder.batches.lend(finder.pathfinder,
                               [&](Batch& batch) { return work(batch, options); });
  });
}

py::array_t<double> costs_of_all(Finder& finder, const Cells& starts, const Cells& goals,
                                 std::size_t threads) {
  const std::vector<Point> from = points_of(starts);
  const std::vector<Point> to = points_of(goals);
  return adopt(in_batch(finder, threads,
                        [&](Batch& batch, const Batch::Options& options) {
                          return batch.costs(from, to, options);
                        }),
               {std::ssize(from)});
}

py::list find_all(Finder& finder, const Cells& starts, const Cells& goals, std::size_t threads) {
  const std::vector<Point> from = points_of(starts);
  const std::vector<Point> to = points_of(goals);
  std::vector<Answer> answers = in_batch(finder, threads, [&](Batch& batch, const auto& options) {
    std::vector<Answer> all(from.size());
    const auto take = [&](std::size_t query, Status status, Search& search) {
      all[query] = answer_of(status, search);
    };
    batch.find_each(from, to, take, options);
    return all;
  });
  py::list tuples;
  for (Answer& answer : answers) {
    tuples.append(tuple_of(std::exchange(answer, {})));
  }
  return tuples;
}

py::array_t<double> matrix_of(Finder& finder, const Cells& points, const Cells& targets) {
  const std::vector<Point> from = points_of(points);
  const std::vector<Point> to = points_of(targets);
  return adopt(finder.reading([&] { return finder.pathfinder.matrix(from, to); }),
               {std::ssize(from), std::ssize(to)});
}

void set_costs(Finder& finder, const Cells& cells,
               const py::array_t<double, py::array::c_style>& costs) {
  std::vector<CellCost> changes;
  for (const Point cell : points_of(cells)) {
    changes.push_back({cell, cost_from(costs.at(changes.size()))});
  }
  finder.changing([&] { finder.pathfinder.set_costs(changes); });
}

std::shared_ptr<Finder> make_finder(const py::array& array, const std::string& algorithm,
                                    const py::object& named_rules, const std::string& cache,
                                    const std::optional<std::string>& index, std::size_t threads,
                                    std::size_t expected_queries) {
  const GridView view = view_of(array);
  OwnedRules owned = rules_of(named_rules);
  PrepareOptions options{.cache = cache,
                         .on_progress = [](double) { return !is_interrupted(); },
                         .workers = {threads},
                         .expected_queries = expected_queries};
  if (index) {
    options.index = std::as_bytes(std::span(*index));
  }
  Pathfinder pathfinder =
      without_gil([&] { return Pathfinder(view, algorithm, owned.get(), options); });
  return std::make_shared<Finder>(std::move(pathfinder), std::move(owned),
                                  static_cast<int>(array.shape(1)),
                                  static_cast<int>(array.shape(0)));
}

py::tuple describe(Finder& finder) {
  const auto [name, preparation] = finder.reading([&] {
    return std::pair(std::string(finder.pathfinder.resolved()), finder.pathfinder.preparation());
  });
  return py::make_tuple(name, preparation.nanoseconds, preparation.bytes, preparation.cached);
}

}  // namespace

CostGrid Finder::grid() const {
  CostGrid grid{width, height};
  grid.costs.reserve(static_cast<std::size_t>(width) * height);
  for_each_point(Extent{width, height},
                 [&](Point cell) { grid.costs.push_back(pathfinder.cost(cell)); });
  return grid;
}

OwnedRules Finder::rules() const {
  const Links links = pathfinder.links();
  Rules now = owned.get();
  now.links = now.links != nullptr || links.size() > 0 ? &links : nullptr;
  return OwnedRules(now);
}

void bind_finder(py::module_& module) {
  py::class_<Finder, std::shared_ptr<Finder>>(module, "Finder")
      .def(py::init(&make_finder))
      .def("find", find, py::arg().noconvert(), py::arg().noconvert())
      .def("find_with", find_with)
      .def("costs", costs_of_all)
      .def("find_all", find_all)
      .def("matrix", matrix_of)
      .def("corridor",
           [](Finder& finder, const Cells& starts, const Cells& goals, double max_cost) {
             const std::vector<Point> from = points_of(starts);
             const std::vector<Point> to = points_of(goals);
             return adopt(
                 finder.reading([&] { return finder.pathfinder.corridor(from, to, max_cost); }),
                 {finder.height, finder.width});
           })
      .def("set_costs", set_costs)
      .def("set_links",
           [](Finder& finder, const LinkRows& rows) {
             const std::vector<Link> links = links_of(rows);
             finder.changing([&] { finder.pathfinder.set_links(links); });
           })
      .def("remove_link",
           [](Finder& finder, Pair from, Pair to, bool both) {
             finder.changing(
                 [&] { finder.pathfinder.remove_link(point_of(from), point_of(to), both); });
           })
      .def("links",
           [](Finder& finder) {
             return array_of(finder.reading([&] { return finder.pathfinder.links(); }));
           })
      .def("describe", describe)
      .def("warnings", [](Finder& finder) { return finder.pathfinder.warnings(); })
      .def("grid",
           [](Finder& finder) { return array_of(finder.reading([&] { return finder.grid(); })); })
      .def("cost",
           [](Finder& finder, Pair cell) {
             return finder.reading([&] { return finder.pathfinder.cost(point_of(cell)); });
           })
      .def("fill",
           [](Finder& finder, Pair corner, Pair sides, double cost) {
             finder.changing([&] {
               finder.pathfinder.fill({point_of(corner), sides[0], sides[1]}, cost_from(cost));
             });
           })
      .def("connected",
           [](Finder& finder, Pair from, Pair to) {
             return finder.reading(
                 [&] { return finder.pathfinder.connected(point_of(from), point_of(to)); });
           })
      .def("would_block",
           [](Finder& finder, const Cells& cells, Pair from, Pair to) {
             const std::vector<Point> walls = points_of(cells);
             return finder.reading([&] {
               return finder.pathfinder.would_block(walls, point_of(from), point_of(to));
             });
           })
      .def("nearest_free",
           [](Finder& finder, Pair near, std::optional<Pair> from) {
             const std::optional<Point> cell = finder.reading([&] {
               return finder.pathfinder.nearest_free(
                   point_of(near), from ? std::optional(point_of(*from)) : std::nullopt);
             });
             return cell ? std::optional(std::pair(cell->x, cell->y)) : std::nullopt;
           })
      .def("first_wall",
           [](Finder& finder, Pair from, Pair to) {
             const std::optional<Point> cell = finder.reading(
                 [&] { return finder.pathfinder.first_wall(point_of(from), point_of(to)); });
             return cell ? std::optional(std::pair(cell->x, cell->y)) : std::nullopt;
           })
      .def("save_index", [](Finder& finder) {
        const std::vector<std::byte> bytes =
            finder.reading([&] { return finder.pathfinder.save_index(); });
        return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      });
}

}  // namespace gridpath::python
