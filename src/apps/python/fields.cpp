#include "draw/pictures.hpp"
#include "python/binding.hpp"

namespace gridpath::python {
namespace {

/// While a field is mended, this many cells are expanded between two checks for Ctrl-C.
constexpr std::uint64_t cells_in_a_slice = 1 << 22;

class LockedField {
 public:
  LockedField(std::shared_ptr<Finder> finder, bool leads_to, const Cells& sources, double max_cost)
      : finder_(std::move(finder)),
        flow_(leads_to ? Flow::to : Flow::from),
        sources_(points_of(sources)),
        field_(finder_->reading([this] { return Field(finder_->pathfinder); })) {
    locked([&] { field_.compute(flow_, sources_, max_cost, [] { return !is_interrupted(); }); });
  }

  void mend() {
    locked([this] { finish(); });
  }

  py::array_t<double> costs() {
    return adopt(
        locked([this] { return std::vector(field_.costs().begin(), field_.costs().end()); }),
        {finder_->height, finder_->width});
  }

  py::array_t<std::int32_t> nearest() {
    return adopt(locked([this] { return field_.all_nearest(); }),
                 {finder_->height, finder_->width});
  }

  py::array_t<std::int16_t> directions() {
    const auto list = [this] {
      std::vector<std::int16_t> steps(2 * cell_count());
      auto next = steps.begin();
      for_each_point(Extent{finder_->width, finder_->height}, [&](Point cell) {
        const Point offset = field_.direction(cell);
        *next++ = static_cast<std::int16_t>(offset.x);
        *next++ = static_cast<std::int16_t>(offset.y);
      });
      return steps;
    };
    return adopt(locked(list), {finder_->height, finder_->width, 2});
  }

  py::array_t<int> path(Pair cell) {
    return array_of(locked([&] { return field_.path(point_of(cell)); }));
  }

  py::array_t<int> blocked_sources() {
    std::vector<Point> blocked = sources_;
    locked([&] {
      return std::erase_if(blocked, [this](Point cell) { return field_.cost(cell) == 0; });
    });
    return array_of(blocked);
  }

  py::bytes png() {
    return locked([this] {
      const Grid grid = copy_of(finder_->grid());
      return field_png({"", &grid, finder_->rules().get(), &field_, flow_, sources_});
    });
  }

 private:
  [[nodiscard]] std::size_t cell_count() const {
    return static_cast<std::size_t>(finder_->width) * finder_->height;
  }

  template <class Work>
  std::invoke_result_t<Work> locked(Work work) {
    return finder_->reading([&] {
      const std::scoped_lock lock(mutex_);
      return work();
    });
  }

  void finish() {
    while (!field_.advance(cells_in_a_slice)) {
      throw_if_interrupted();
    }
  }

  std::shared_ptr<Finder> finder_;
  Flow flow_;
  std::vector<Point> sources_;
  Field field_;
  std::mutex mutex_;
};

}  // namespace

void bind_fields(py::module_& module) {
  py::class_<LockedField>(module, "Field")
      .def(py::init<std::shared_ptr<Finder>, bool, const Cells&, double>(), py::arg().none(false),
           py::arg(), py::arg(), py::arg())
      .def("mend", &LockedField::mend)
      .def("costs", &LockedField::costs)
      .def("nearest", &LockedField::nearest)
      .def("directions", &LockedField::directions)
      .def("path", &LockedField::path)
      .def("blocked_sources", &LockedField::blocked_sources)
      .def("png", &LockedField::png);
}

}  // namespace gridpath::python
