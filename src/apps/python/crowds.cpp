#include <optional>
#include <string>

#include "python/binding.hpp"

namespace gridpath::python {
namespace {

struct HeldCrowd {
  HeldCrowd(const py::array& array, const py::object& rules, const std::string& planner,
            std::uint64_t seed)
      : crowd(view_of(array), rules_of(rules), {planner, seed, is_interrupted}) {}

  Crowd crowd;
  std::mutex mutex;
};

/// Work that is interrupted ends early and soundly, and so throws nothing itself.
template <class Work>
auto until_interrupted(Work work) {
  auto result = released(work);
  if (PyErr_Occurred() != nullptr) {
    throw py::error_already_set();
  }
  return result;
}

template <class Work>
auto with_crowd(HeldCrowd& held, Work work) {
  return until_interrupted([&] {
    const std::scoped_lock lock(held.mutex);
    return work(held.crowd);
  });
}

/// Binds a call that gives nothing back.
template <class... Arguments, class Call>
auto order(Call call) {
  return [call](HeldCrowd& held, Arguments... arguments) {
    with_crowd(held, [&](Crowd& crowd) {
      call(crowd, arguments...);
      return true;
    });
  };
}

CrowdOptions crowd_options(std::optional<double> time_limit, std::uint64_t seed,
                           std::size_t threads) {
  return {time_limit, seed, {threads}, is_interrupted};
}

/// A row of x, y, status and routes for each unit.
py::array_t<std::int64_t> states_of(HeldCrowd& held, const std::vector<UnitId>& units) {
  const auto list = [&](Crowd& crowd) {
    std::vector<std::int64_t> rows;
    for (const UnitId unit : units) {
      const auto [at, status, routes] = crowd.state(unit);
      rows.insert(rows.end(),
                  {at.x, at.y, static_cast<int>(status), static_cast<std::int64_t>(routes)});
    }
    return rows;
  };
  return adopt(with_crowd(held, list), {std::ssize(units), 4});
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

void bind_orders(py::class_<HeldCrowd>& type) {
  type.def("remove", order<UnitId>([](Crowd& crowd, UnitId unit) { crowd.remove(unit); }))
      .def("stop", order<UnitId>([](Crowd& crowd, UnitId unit) { crowd.stop(unit); }))
      .def("send",
           order<UnitId, Pair, bool>([](Crowd& crowd, UnitId unit, Pair goal, bool gathers) {
             gathers ? crowd.gather(unit, point_of(goal)) : crowd.set_goal(unit, point_of(goal));
           }))
      .def("chase", order<UnitId, UnitId, std::optional<int>>(
                        [](Crowd& crowd, UnitId unit, UnitId quarry, std::optional<int> within) {
                          crowd.chase(unit, quarry, within);
                        }))
      .def("set_cost", order<Pair, double>([](Crowd& crowd, Pair cell, double cost) {
             crowd.set_cost(point_of(cell), cost_from(cost));
           }));
}

}  // namespace

void bind_crowds(py::module_& module) {
  module.def("plan_crowd", plan_for_all);
  py::class_<HeldCrowd> type(module, "Crowd");
  bind_orders(type);
  type.def(py::init<const py::array&, const py::object&, const std::string&, std::uint64_t>())
      .def("states", states_of)
      .def("add",
           [](HeldCrowd& held, Pair at, int size, int priority, int period) {
             return with_crowd(held, [&](Crowd& crowd) {
               return crowd.add(point_of(at), {size, priority, period});
             });
           })
      .def("step",
           [](HeldCrowd& held, std::optional<std::uint64_t> budget) {
             return with_crowd(held, [&](Crowd& crowd) {
               const TickReport report = crowd.step(budget.value_or(Crowd::no_budget));
               return std::tuple(crowd.tick(), report.expanded, report.moved,
                                 report.activity != Activity::none);
             });
           })
      .def(
          "plan_ahead",
          [](HeldCrowd& held, std::optional<double> limit, std::uint64_t seed,
             std::size_t threads) {
            return with_crowd(held, [&](Crowd& crowd) {
              return static_cast<int>(crowd.plan_ahead(crowd_options(limit, seed, threads)).status);
            });
          })
      .def("route", [](HeldCrowd& held, UnitId unit) {
        return array_of(with_crowd(held, [&](Crowd& crowd) { return crowd.route(unit); }));
      });
}

}  // namespace gridpath::python
