#include <algorithm>
#include <chrono>
#include <thread>

#include "grid/rules.hpp"
#include "python/binding.hpp"
#include "support/names.hpp"

namespace gridpath::python {
namespace {

template <class Number, class... Others>
GridView view_as_one_of(const py::array& array) {
  if (py::isinstance<py::array_t<Number>>(array)) {
    return GridView(static_cast<const Number*>(array.data()), static_cast<int>(array.shape(1)),
                    static_cast<int>(array.shape(0)))
        .strided(array.strides(1), array.strides(0));
  }
  if constexpr (sizeof...(Others) > 0) {
    return view_as_one_of<Others...>(array);
  }
  throw Error("the map's numbers are of a type that cannot be read");
}

py::list rule_records() {
  using namespace py::literals;
  py::list records;
  for (const Rule& rule : rule_table()) {
    records.append(py::dict("name"_a = rule.name, "choices"_a = rule.choices,
                            "is_whole"_a = rule.is_whole, "low"_a = rule.numbers.front().low,
                            "count"_a = rule.numbers.size(), "is_array"_a = rule.is_array,
                            "may_give_one"_a = rule.may_give_one,
                            "needs"_a = std::string(rule.needs)));
  }
  return records;
}

py::list algorithm_records() {
  using namespace py::literals;
  py::list records;
  for (const AlgorithmInfo& info : list_algorithms()) {
    std::vector<std::string_view> features(info.features.size());
    std::ranges::transform(info.features, features.begin(),
                           [](Feature one) { return name_of(one); });
    records.append(py::dict("name"_a = info.name, "summary"_a = info.summary,
                            "promise"_a = name_of(info.promise.quality),
                            "costs"_a = info.support.costs, "features"_a = features));
  }
  return records;
}

void translate_error(std::exception_ptr thrown) {
  static constexpr std::array kinds{"bad_input", "outside_map", "unsupported", "too_large",
                                    "bad_index", "cancelled",   "system",      "plugin"};
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    if (PyErr_Occurred() == nullptr) {
      const py::object type = py::module_::import("gridpath._error").attr("Error");
      const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
      PyErr_SetObject(type.ptr(), type(message, kinds.at(static_cast<int>(error.kind()))).ptr());
    }
  }
}

/// This holds the thread's Python state while it has released the GIL, and is null otherwise.
thread_local PyThreadState* released_state = nullptr;

/// Takes the GIL back. If Python is exiting, it unwinds a daemon thread's stack here, which C++
/// cannot survive, so such a thread sleeps for ever.
void acquire_gil() {
  try {
    PyEval_RestoreThread(released_state);
  } catch (...) {
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

}  // namespace

GilRelease::GilRelease() {
  if (released_state != nullptr) {
    throw Error("a signal's handler cannot call gridpath while it interrupts another call");
  }
  released_state = PyEval_SaveThread();
}

GilRelease::~GilRelease() {
  acquire_gil();
  released_state = nullptr;
}

bool is_interrupted() {
  constexpr Nanoseconds pause = 20'000'000;  // Checks are rare, as taking the GIL may mean a wait.
  thread_local Nanoseconds asked_at = 0;
  thread_local bool was_interrupted = false;
  if (released_state != nullptr && (was_interrupted || steady_now() - asked_at > pause)) {
    acquire_gil();
    was_interrupted = PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0;
    PyEval_SaveThread();
    asked_at = steady_now();
  }
  return was_interrupted;
}

void throw_if_interrupted() {
  if (is_interrupted()) {
    throw Error("interrupted", ErrorKind::cancelled);
  }
}

GridView view_of(const py::array& array) {
  if (array.ndim() != 2) {
    throw Error("a map has two dimensions");
  }
  return view_as_one_of<double, float, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t,
                        std::uint32_t, std::int32_t, std::uint64_t, std::int64_t>(array);
}

OwnedRules rules_of(const py::object& given) {
  Rules rules;
  std::optional<Elevation> elevation;
  std::optional<Links> links;
  for (const Rule& rule : rule_table()) {
    const py::str name(std::string(rule.name));
    if (!given.contains(name)) {
      continue;
    }
    const auto array = given[name].cast<py::array_t<double, py::array::c_style>>();
    if (rule.name == "links") {
      rules.links = &links.emplace(links_of(array));
    } else if (rule.is_array) {
      rules.elevation =
          &elevation.emplace(std::vector<double>(array.data(), array.data() + array.size()),
                             static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0)));
    } else {
      for (std::size_t part = 0; part < rule.numbers.size(); ++part) {
        rule.numbers[part].set(rules, array.at(part));
      }
    }
  }
  return OwnedRules(rules);
}

std::vector<Link> links_of(const LinkRows& rows) {
  std::vector<Link> links;
  for (py::ssize_t row = 0; row < rows.shape(0); ++row) {
    const auto whole = [&](int column) { return static_cast<int>(rows.at(row, column)); };
    links.push_back(
        {{whole(0), whole(1)}, {whole(2), whole(3)}, rows.at(row, 4), rows.at(row, 5) != 0});
  }
  return links;
}

py::array_t<double> array_of(const Links& links) {
  std::vector<double> rows;
  for (const auto [from, to, cost, both] : links.all()) {
    rows.insert(rows.end(), {1.0 * from.x, 1.0 * from.y, 1.0 * to.x, 1.0 * to.y, cost});
  }
  return adopt(std::move(rows), {static_cast<py::ssize_t>(links.size()), 5});
}

py::array_t<double> array_of(CostGrid grid) {
  std::ranges::replace(grid.costs, wall, 0.0);
  return adopt(std::move(grid.costs), {grid.height, grid.width});
}

}  // namespace gridpath::python

PYBIND11_MODULE(_engine, module) {
  using namespace gridpath::python;
  py::register_local_exception_translator(translate_error);
  module.attr("version") = std::string(gridpath::version());
  module.def("algorithms", algorithm_records);
  module.def("rules", rule_records);
  bind_finder(module);
  bind_fields(module);
  bind_crowds(module);
  bind_files(module);
}
