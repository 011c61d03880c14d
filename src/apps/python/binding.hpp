#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <cstring>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <utility>
#include <vector>

#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"

// The package's Python code has checked the shapes and types of all that comes in here.

namespace gridpath::python {

namespace py = pybind11;

using Pair = std::array<int, 2>;
using Cells = py::array_t<int, py::array::c_style>;

inline Point point_of(Pair pair) { return {pair[0], pair[1]}; }

/// A copy, since another thread may change the array once the interpreter is released.
inline std::vector<Point> points_of(const Cells& cells) {
  const auto* const first = reinterpret_cast<const Point*>(cells.data());
  return {first, first + (cells.size() / 2)};
}

template <class Number, class Item>
py::array_t<Number> array_of(std::span<const Item> items, std::vector<py::ssize_t> shape) {
  py::array_t<Number> array(std::move(shape));
  if (!items.empty()) {
    std::memcpy(array.mutable_data(), items.data(), items.size_bytes());
  }
  return array;
}

inline py::array_t<int> array_of(std::span<const Point> points) {
  return array_of<int>(points, {std::ssize(points), 2});
}

/// Without a copy.
template <class Number>
py::array_t<Number> adopt(std::vector<Number> numbers, std::vector<py::ssize_t> shape) {
  auto owned = std::make_unique<std::vector<Number>>(std::move(numbers));
  const py::capsule keeper(owned.get(),
                           [](void* kept) { delete static_cast<std::vector<Number>*>(kept); });
  return py::array_t<Number>(std::move(shape), owned.release()->data(), keeper);
}

/// While it lives, other threads may run Python. Throws an `Error` in a signal's handler that has
/// interrupted another call, whose locks it might wait for.
class Release {
 public:
  Release();
  Release(const Release&) = delete;
  Release& operator=(const Release&) = delete;
  ~Release();
};

/// Any other lock is taken only inside, so that no thread waits for one while it holds up the rest.
template <class Work>
auto released(Work work) {
  const Release release;
  return work();
}

/// From released work: whether a signal's handler has raised an exception, as Ctrl-C does. That
/// exception then takes the place of the work's own.
[[nodiscard]] bool is_interrupted();
void throw_if_interrupted();

/// Valid while the array lives.
[[nodiscard]] GridView view_of(const py::array& array);
[[nodiscard]] Rules rules_of(const py::object& given);
/// 0 is a wall in Python.
inline double cost_from(double cost) { return cost <= 0 ? wall : cost; }

/// Objects that are dear to make, for the threads that happen to need one.
template <class Item>
class Pool {
 public:
  template <class Use>
  auto lend(const Pathfinder& pathfinder, Use use) {
    Item item = take(pathfinder);
    auto result = use(item);
    const std::scoped_lock lock(mutex_);
    spare_.push_back(std::move(item));
    return result;
  }

 private:
  Item take(const Pathfinder& pathfinder) {
    const std::scoped_lock lock(mutex_);
    if (spare_.empty()) {
      return Item(pathfinder);
    }
    Item item = std::move(spare_.back());
    spare_.pop_back();
    return item;
  }

  std::mutex mutex_;
  std::vector<Item> spare_;
};

/// A pathfinder that any threads may search and change.
struct Finder {
  Finder(Pathfinder made, Rules own_rules, int map_width, int map_height)
      : pathfinder(std::move(made)), rules(own_rules), width(map_width), height(map_height) {}

  template <class Work>
  auto reading(Work work) {
    return released([&] {
      const std::shared_lock lock(mutex);
      return work();
    });
  }
  template <class Work>
  auto changing(Work work) {
    return released([&] {
      const std::unique_lock lock(mutex);
      return work();
    });
  }
  /// While reading.
  [[nodiscard]] CostGrid grid() const;

  Pathfinder pathfinder;
  Rules rules;
  int width;
  int height;
  std::shared_mutex mutex;
  Pool<Search> searches;
  Pool<Batch> batches;
};

/// With 0 for a wall.
[[nodiscard]] py::array_t<double> array_of(CostGrid grid);

void bind_finder(py::module_& module);
void bind_fields(py::module_& module);
void bind_crowds(py::module_& module);
void bind_files(py::module_& module);

}  // namespace gridpath::python
