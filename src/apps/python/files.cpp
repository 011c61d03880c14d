#include <optional>
#include <string>

#include "draw/pictures.hpp"
#include "formats/common/raster_place.hpp"
#include "formats/json/json_reader.hpp"
#include "python/binding.hpp"
#include "report/record_reader.hpp"
#include "report/record_writer.hpp"
#include "support/names.hpp"

namespace gridpath::python {
namespace {

/// Returns a file's map, the reader's notes, and what else Python's function `call` gives.
py::tuple load_for_call(const std::string& path, const py::dict& keywords,
                        const std::string& call) {
  const auto text = [&](const char* name) { return keywords[name].cast<std::string>(); };
  std::vector<std::string> notes;
  const LoadOptions options{.numbers_are_costs = text("cells") == "costs",
                            .legend = text("legend"),
                            .format = text("map_format"),
                            .threshold = keywords["threshold"].cast<std::optional<int>>(),
                            .on_note = [&](std::string_view note) { notes.emplace_back(note); },
                            .numbers_are_walls = text("cells") == "walls",
                            .layers = keywords["layers"].cast<std::vector<std::string>>(),
                            .property = text("property"),
                            .level = text("level"),
                            .unknown_is_free = text("unknown") == "free",
                            .shapes = keywords["shapes"].cast<bool>(),
                            .footprint = text("footprint"),
                            .unknown_is_wall = text("unknown") == "wall",
                            .header = keywords["header"].cast<std::optional<bool>>(),
                            .thin = keywords["thin"].cast<bool>(),
                            .band = keywords["band"].cast<std::optional<int>>()};
  py::object more;
  CostGrid grid;
  if (call == "load_map") {
    MapWithRules map = without_gil([&] { return load_map(path, options); });
    grid = std::move(map.grid);
    more = py::make_tuple(name_of(map.topology), array_of(map.links), map.frame);
  } else {
    PlacedGrid map = without_gil([&] {
      return call == "load_placed" ? load_placed_grid(path, options)
                                   : PlacedGrid{load_grid(path, options)};
    });
    grid = std::move(map.grid);
    more = py::cast(map.frame);
  }
  return py::make_tuple(array_of(std::move(grid)),
                        std::vector<py::bytes>(notes.begin(), notes.end()), more);
}

py::tuple load_link_rows(const std::string& path) {
  std::vector<std::string> notes;
  const LoadOptions options{.on_note = [&](std::string_view note) { notes.emplace_back(note); }};
  const Links links = without_gil([&] { return load_links(path, options); });
  return py::make_tuple(array_of(links), std::vector<py::bytes>(notes.begin(), notes.end()));
}

/// Returns a file's heights, the reader's notes, and the heights' world position if they have one.
py::tuple load_heights(const std::string& path, const std::string& format,
                       std::optional<bool> header, std::optional<int> band) {
  std::vector<std::string> notes;
  const LoadOptions options{.format = format,
                            .on_note = [&](std::string_view note) { notes.emplace_back(note); },
                            .header = header,
                            .band = band};
  const auto [elevation, frame] = without_gil([&] { return load_elevation(path, options); });
  return py::make_tuple(
      array_of<double>(elevation.heights(), {elevation.height(), elevation.width()}),
      std::vector<py::bytes>(notes.begin(), notes.end()), frame);
}

void bind_frame(py::module_& module) {
  using Place = std::pair<double, double>;
  py::class_<Frame>(module, "Frame")
      .def(py::init([](const gdal::GeoTransform& transform, int width, int height,
                       const std::string& projection) {
        return raster_frame(transform, {width, height}, Projection(projection));
      }))
      .def_property_readonly("cell_length", &Frame::cell_length)
      .def_property_readonly("true_lengths",
                             [](const Frame& frame) {
                               const auto [north, south] = frame.applied_to({}).latitudes;
                               return std::tuple(frame.aspect, north, south);
                             })
      .def_property_readonly(
          "origin", [](const Frame& frame) { return Place(frame.origin.x, frame.origin.y); })
      .def_readonly("cell_size", &Frame::cell_size)
      .def_readonly("width", &Frame::width)
      .def_readonly("height", &Frame::height)
      .def("require_metres",
           [](const Frame& frame) { std::ignore = frame.applied_to({.walk = Walk::tobler}); })
      .def_readonly("yaw", &Frame::yaw)
      .def("in_cells", &Frame::in_cells)
      .def("in_world",
           [](const Frame& frame, const py::array_t<double, py::array::c_style>& cells) {
             std::vector<double> costs(cells.data(), cells.data() + cells.size());
             for (double& cost : costs) {
               cost = frame.in_world(cost);
             }
             return adopt(std::move(costs), {cells.size()});
           })
      .def("cells_at",
           [](const Frame& frame, const py::array_t<double, py::array::c_style>& places) {
             std::vector<Point> cells(places.shape(0));
             for (py::ssize_t row = 0; row < places.shape(0); ++row) {
               cells[row] = frame.cell_at({places.at(row, 0), places.at(row, 1)});
             }
             return array_of(cells);
           })
      .def("places_of",
           [](const Frame& frame, const py::array_t<double, py::array::c_style>& points) {
             std::vector<WorldPoint> places(points.shape(0));
             for (py::ssize_t row = 0; row < points.shape(0); ++row) {
               places[row] = frame.place_of({points.at(row, 0), points.at(row, 1)});
             }
             return array_of<double, WorldPoint>(places, {std::ssize(places), 2});
           });
}

/// Returns a result file of any format as JSON Lines, and whether the file is complete.
py::tuple result_lines(const std::string& path) {
  std::string lines;
  const bool is_whole = without_gil([&] {
    RecordWriter writer(BenchFormat::jsonl, false);
    InputFile input(path);
    ResultForm form = ResultForm::jsonl;
    bool has_ended = false;
    try {
      read_records(input, form, [&](const Record& record) {
        throw_if_interrupted();
        has_ended = std::holds_alternative<EndRecord>(record);
        writer.append(record, lines);
      });
    } catch (const TruncatedJson&) {
      return false;
    }
    return has_ended || form == ResultForm::csv;
  });
  return py::make_tuple(py::bytes(lines), is_whole);
}

py::bytes path_png(Finder& finder, const std::string& label, int status, double cost,
                   std::uint64_t expanded, const std::vector<std::array<double, 2>>& points,
                   std::optional<std::array<Pair, 2>> ends) {
  DrawnSearch search{label, {static_cast<Status>(status), cost}, {expanded}};
  for (const auto& [x, y] : points) {
    search.path.push_back({x, y});
  }
  return finder.reading([&] {
    const Grid grid = copy_of(finder.grid());
    const OwnedRules rules = finder.rules();
    Scene scene{.grid = &grid, .rules = rules.get()};
    if (ends) {
      scene.query = {point_of(ends->front()), point_of(ends->back())};
      scene.searches = {search};
    }
    return png_picture(scene);
  });
}

}  // namespace

void bind_files(py::module_& module) {
  bind_frame(module);
  module.def("load", load_for_call)
      .def("load_links", load_link_rows)
      .def("load_elevation", load_heights)
      .def("result_lines", result_lines)
      .def("path_png", path_png);
}

}  // namespace gridpath::python
