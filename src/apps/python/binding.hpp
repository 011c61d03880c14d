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

#include "grid/rules.hpp"
#include "gridpath/pathfinder.hpp"
#include "support/clock.hpp"

// The package's Python code checks the shape and type of every argument before it gets here.

namespace gridpath::python {

namespace py = pybind11;

using Pair = std::array<int, 2>;
using Cells = py::array_t<int, py::array::c_style>;

inline Point point_of(Pair pair) { return {pair[0], pair[1]}; }

/// Returns a copy of the cells, since another thread may change the array once the GIL is released.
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

/// Returns a NumPy array that takes over the numbers without copying them.
template <class Number>
py::array_t<Number> adopt(std::vector<Number> numbers, std::vector<py::ssize_t> shape) {
  auto owned = std::make_unique<std::vector<Number>>(std::move(numbers));
  const py::capsule keeper(owned.get(),
                           [](void* kept) { delete static_cast<std::vector<Number>*>(kept); });
  return py::array_t<Number>(std::move(shape), owned.release()->data(), keeper);
}

/// This releases Python's global interpreter lock (GIL) while it lives. The constructor throws an
/// `Error` in a signal handler that has interrupted another call, whose locks it might wait for.
class GilRelease {
 public:
  GilRelease();
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();
};

/// Runs `work` with the GIL released. Take other locks only inside `work`, so that no thread waits
/// for one while it holds the GIL.
template <class Work>
auto without_gil(Work work) {
  const GilRelease release;
  return work();
}

/// True if a signal handler has raised an exception, as Ctrl-C does. Call it with the GIL released.
/// Python then sees the handler's exception in place of any that the work throws.
[[nodiscard]] bool is_interrupted();
void throw_if_interrupted();

/// Returns a view of a two-dimensional array, which is valid while the array lives.
[[nodiscard]] GridView view_of(const py::array& array);

[[nodiscard]] OwnedRules rules_of(const py::object& given);

/// An array of links has a row x1, y1, x2, y2, cost, both for each.
using LinkRows = py::array_t<double, py::array::c_style>;
[[nodiscard]] std::vector<Link> links_of(const LinkRows& rows);
[[nodiscard]] py::array_t<double> array_of(const Links& links);
/// Converts a cost from Python, where 0 and negative numbers are walls.
inline double cost_from(double cost) { return cost <= 0 ? wall : cost; }

/// This keeps objects that are slow to make, and lends one to each thread that needs it.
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

/// This is a pathfinder with a lock, so that any Python threads may search and change it.
struct Finder {
  Finder(Pathfinder made, OwnedRules own_rules, int map_width, int map_height)
      : pathfinder(std::move(made)),
        owned(std::move(own_rules)),
        width(map_width),
        height(map_height) {}

  template <class Work>
  auto reading(Work work) {
    return without_gil([&] {
      const std::shared_lock lock(mutex);
      return work();
    });
  }
  template <class Work>
  auto changing(Work work) {
    return without_gil([&] {
      const std::unique_lock lock(mutex);
      return work();
    });
  }
  /// Returns a copy of the map. Call it only in work passed to `reading`, which holds the lock.
  [[nodiscard]] CostGrid grid() const;
  /// Returns the rules with the links as they are now. It needs the lock as `grid` does.
  [[nodiscard]] OwnedRules rules() const;

  Pathfinder pathfinder;
  OwnedRules owned;
  int width;
  int height;
  std::shared_mutex mutex;
  Pool<Search> searches;
  Pool<Batch> batches;
};

/// Returns the map as a NumPy array, with 0 for a wall.
[[nodiscard]] py::array_t<double> array_of(CostGrid grid);

void bind_finder(py::module_& module);
void bind_fields(py::module_& module);
void bind_crowds(py::module_& module);
void bind_files(py::module_& module);

}  // namespace gridpath::python
