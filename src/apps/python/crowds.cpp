#include <functional>
#include <optional>
#include <string>

#include "python/binding.hpp"

namespace gridpath::python {
namespace {

struct LockedCrowd {
  LockedCrowd(const py::array& array, const py::object& rules, const std::string& planner,
              std::uint64_t seed)
      : crowd(view_of(array), rules_of(rules).get(), {planner, seed, is_interrupted}) {}
  explicit LockedCrowd(std::span<const std::byte> saved)
      : crowd(Crowd::restore(saved, {.should_stop = is_interrupted})) {}

  Crowd crowd;
  std::mutex mutex;
};

/// Runs `work` without the GIL. Work on a crowd ends early on Ctrl-C but throws nothing, so this
/// raises the pending exception afterwards.
template <class Work>
auto until_interrupted(Work work) {
  auto result = without_gil(work);
  if (PyErr_Occurred() != nullptr) {
    throw py::error_already_set();
  }
  return result;
}

template <class Work>
auto with_crowd(LockedCrowd& locked_crowd, Work work) {
  return until_interrupted([&] {
    const std::scoped_lock lock(locked_crowd.mutex);
    return work(locked_crowd.crowd);
  });
}

/// Returns a binding that runs `call` on the crowd, and gives Python nothing back.
template <class... Arguments, class Call>
auto void_method(Call call) {
  return [call](LockedCrowd& locked_crowd, Arguments... arguments) {
    with_crowd(locked_crowd, [&](Crowd& crowd) {
      std::invoke(call, crowd, arguments...);
      return true;
    });
  };
}

CrowdOptions crowd_options(std::optional<double> time_limit, std::uint64_t seed,
                           std::size_t threads) {
  return {time_limit, seed, {threads}, is_interrupted};
}

/// Returns a row for each unit, with its x, y, status and number of routes.
py::array_t<std::int64_t> states_of(LockedCrowd& locked_crowd, const std::vector<UnitId>& units) {
  const auto list = [&](Crowd& crowd) {
    std::vector<std::int64_t> rows;
    for (const UnitId unit : units) {
      const auto [at, status, routes] = crowd.state(unit);
      rows.insert(rows.end(),
                  {at.x, at.y, static_cast<int>(status), static_cast<std::int64_t>(routes)});
    }
    return rows;
  };
  return adopt(with_crowd(locked_crowd, list), {std::ssize(units), 4});
}

py::tuple plan_for_all(const py::array& array, const Cells& starts, const Cells& goals,
                       std::optional<double> time_limit, std::uint64_t seed, std::size_t threads) {
  const std::vector<Point> ends = points_of(goals);
  std::vector<Journey> journeys;
  for (const Point start : points_of(starts)) {
    journeys.push_back({start, ends.at(journeys.size())});
  }
  const GridView view = view_of(array);
  const CrowdPlan plan = until_interrupted(
      [&] { return plan_crowd(view, journeys, crowd_options(time_limit, seed, threads)); });
  py::list paths;
  for (const std::vector<Point>& path : plan.paths) {
    paths.append(array_of(path));
  }
  return py::make_tuple(static_cast<int>(plan.status), paths, plan.sum_of_costs, plan.lower_bound,
                        plan.makespan, plan.first_solution_ns);
}

void bind_void_methods(py::class_<LockedCrowd>& type) {
  type.def("remove", void_method<UnitId>(&Crowd::remove))
      .def("stop", void_method<UnitId>(&Crowd::stop))
      .def("send",
           void_method<UnitId, Pair, bool>([](Crowd& crowd, UnitId unit, Pair goal, bool gathers) {
             gathers ? crowd.gather(unit, point_of(goal)) : crowd.set_goal(unit, point_of(goal));
           }))
      .def("chase", void_method<UnitId, UnitId, std::optional<int>>(&Crowd::chase))
      .def("set_link", void_method<Pair, Pair, double, bool>(
                           [](Crowd& crowd, Pair from, Pair to, double cost, bool both) {
                             crowd.set_link({point_of(from), point_of(to), cost, both});
                           }))
      .def("remove_link",
           void_method<Pair, Pair, bool>([](Crowd& crowd, Pair from, Pair to, bool both) {
             crowd.remove_link(point_of(from), point_of(to), both);
           }))
      .def("set_pace", void_method<bool>([](Crowd& crowd, bool follows_terrain) {
             crowd.set_pace(follows_terrain ? Pace::terrain : Pace::steps);
           }))
      .def("set_door", void_method<Pair, bool>([](Crowd& crowd, Pair cell, bool is_open) {
             crowd.set_door(point_of(cell), is_open);
           }))
      .def("set_cost", void_method<Pair, double, std::optional<UnitKind>>(
                           [](Crowd& crowd, Pair cell, double cost, std::optional<UnitKind> kind) {
                             crowd.set_cost(point_of(cell), cost_from(cost), kind);
                           }));
}

void bind_saving(py::module_& module, py::class_<LockedCrowd>& type) {
  module.def("restore_crowd", [](std::string_view saved) {
    return without_gil(
        [&] { return std::make_unique<LockedCrowd>(std::as_bytes(std::span(saved))); });
  });
  type.def("save", [](LockedCrowd& locked_crowd) {
    const std::vector<std::byte> bytes = with_crowd(locked_crowd, std::mem_fn(&Crowd::save));
    return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  });
}

}  // namespace

void bind_crowds(py::module_& module) {
  module.def("plan_crowd", plan_for_all);
  py::class_<LockedCrowd> type(module, "Crowd");
  bind_void_methods(type);
  bind_saving(module, type);
  type.def(py::init<const py::array&, const py::object&, const std::string&, std::uint64_t>())
      .def("states", states_of)
      .def("units",
           [](LockedCrowd& locked_crowd) {
             return with_crowd(locked_crowd, std::mem_fn(&Crowd::units));
           })
      .def("shape",
           [](const LockedCrowd& locked_crowd) {
             return std::pair(locked_crowd.crowd.height(), locked_crowd.crowd.width());
           })
      .def("add_kind",
           [](LockedCrowd& locked_crowd, const py::array& array) {
             const GridView costs = view_of(array);
             return with_crowd(locked_crowd, [&](Crowd& crowd) { return crowd.add_kind(costs); });
           })
      .def("add",
           [](LockedCrowd& locked_crowd, Pair at, int size, int priority, int period,
              UnitKind kind) {
             return with_crowd(locked_crowd, [&](Crowd& crowd) {
               return crowd.add(point_of(at), {size, priority, period, kind});
             });
           })
      .def("step",
           [](LockedCrowd& locked_crowd, std::optional<std::uint64_t> budget,
              std::optional<std::int64_t> time_ns) {
             return with_crowd(locked_crowd, [&](Crowd& crowd) {
               const std::uint64_t limit = budget.value_or(Crowd::no_budget);
               const TickReport report = time_ns
                                             ? crowd.step(std::chrono::nanoseconds(*time_ns), limit)
                                             : crowd.step(limit);
               return std::tuple(crowd.tick(), report.expanded, report.moved,
                                 report.activity != Activity::none);
             });
           })
      .def(
          "plan_ahead",
          [](LockedCrowd& locked_crowd, std::optional<double> limit, std::uint64_t seed,
             std::size_t threads) {
            return with_crowd(locked_crowd, [&](Crowd& crowd) {
              return static_cast<int>(crowd.plan_ahead(crowd_options(limit, seed, threads)).status);
            });
          })
      .def("route", [](LockedCrowd& locked_crowd, UnitId unit) {
        return array_of(with_crowd(locked_crowd, [&](Crowd& crowd) { return crowd.route(unit); }));
      });
}

}  // namespace gridpath::python
