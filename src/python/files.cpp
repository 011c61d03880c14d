#include <optional>
#include <string>

#include "gridpath/draw/png_picture.hpp"
#include "gridpath/formats/json_reader.hpp"
#include "gridpath/report/record_reader.hpp"
#include "gridpath/report/record_writer.hpp"
#include "python/binding.hpp"

namespace gridpath::python {
namespace {

py::tuple load_map(const std::string& path, bool numbers_are_costs, bool numbers_are_walls,
                   const std::string& legend, const std::string& layer, const std::string& format,
                   std::optional<int> threshold) {
  std::vector<py::bytes> notes;
  std::vector<std::string> texts;
  const LoadOptions options{numbers_are_costs,
                            legend,
                            layer,
                            format,
                            threshold,
                            [&](std::string_view note) { texts.emplace_back(note); },
                            numbers_are_walls};
  CostGrid grid = released([&] { return load_grid(path, options); });
  notes.assign(texts.begin(), texts.end());
  return py::make_tuple(array_of(std::move(grid)), notes);
}

/// JSON Lines, whatever form the file has, and whether it is whole.
py::tuple result_lines(const std::string& path) {
  std::string lines;
  const bool is_whole = released([&] {
    const std::unique_ptr<RecordWriter> writer = make_record_writer(BenchFormat::jsonl);
    InputFile input(path);
    ResultForm form = ResultForm::jsonl;
    bool has_ended = false;
    try {
      read_records(input, form, [&](const Record& record) {
        throw_if_interrupted();
        has_ended = std::holds_alternative<EndRecord>(record);
        lines += writer->write(record);
      });
    } catch (const CutShort&) {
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
    Scene scene{.grid = &grid};
    if (ends) {
      scene.query = {point_of(ends->front()), point_of(ends->back())};
      scene.searches = {search};
    }
    return png_picture(scene);
  });
}

}  // namespace

void bind_files(py::module_& module) {
  module.def("load", load_map).def("result_lines", result_lines).def("path_png", path_png);
}

}  // namespace gridpath::python
