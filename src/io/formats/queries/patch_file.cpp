#include "formats/queries/patch_file.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "formats/common/line_reader.hpp"
#include "formats/movingai_map.hpp"

namespace gridpath {
namespace {

double patch_cost(std::string_view word) {
  const std::optional<double> cost = parse_number<double>(word);
  if (cost == 0 || lowercase(word) == "wall") {
    return wall;
  }
  if (!cost || !is_valid_cost(*cost)) {
    throw Error(fmt::format("a cell costs from {:g} to {:g}, or 0 for a wall, not {}",
                            min_cell_cost, max_cell_cost, quote(word)));
  }
  return *cost;
}

class PatchReader {
 public:
  PatchReader(LineReader& lines, const Legend& legend)
      : tokens_(lines), meanings_(legend), has_legend_(!legend.empty()) {}

  PatchScript read() && {
    for (const std::string_view keyword : {"type", "patch", "patches"}) {
      tokens_.expect(keyword);
    }
    const int count = tokens_.whole("the number of patches", 0);
    while (std::ssize(script_.patches) < count) {
      script_.patches.push_back(read_patch(script_.patches.size()));
    }
    if (tokens_.next()) {
      throw Error(fmt::format("more follows the header's {} patches", count));
    }
    review_legend();
    return std::move(script_);
  }

 private:
  Grid read_patch(std::size_t number) {
    tokens_.expect("patch");
    if (const int id = tokens_.whole("the patch's number"); std::cmp_not_equal(id, number)) {
      throw Error(fmt::format("expected patch {}, not {}", number, id));
    }
    const Extent extent = tokens_.extent();
    const std::string form = lowercase(tokens_.word("'map' or 'costs'"));
    if (form != "map" && form != "costs") {
      throw Error(fmt::format("expected 'map' or 'costs', not {}", quote(form)));
    }
    Grid patch;
    for (std::vector<double> row(extent.width); patch.height() < extent.height;
         patch.add_row(row)) {
      form == "map" ? read_letters(number, row) : read_costs(row);
    }
    return patch;
  }

  void read_letters(std::size_t number, std::span<double> row) {
    const std::string_view line = tokens_.word("a row of the patch");
    meanings_.read_row(line, row);
    if (has_legend_) {
      letters_[number] += line;
    }
  }

  void read_costs(std::span<double> row) {
    for (double& cost : row) {
      cost = patch_cost(tokens_.word("a cost of the patch"));
    }
  }

  /// Settles what G and O mean for all patches together, and records what the legend has done.
  void review_legend() {
    std::string all_letters;
    for (const auto& [number, letters] : letters_) {
      all_letters += letters;
    }
    const std::optional<std::string> note = meanings_.adapt_to(all_letters);
    for (const auto& [number, letters] : letters_) {
      Grid& patch = script_.patches[number];
      if (note) {
        patch = meanings_.read_grid(letters, patch.width());
      }
      script_.has_legend_costs = script_.has_legend_costs || patch.has_costs();
    }
    script_.note = has_legend_ && letters_.empty()
                       ? "--legend has no effect on patches that list their costs"
                       : note.value_or("");
  }

  TokenReader tokens_;
  MapLetters meanings_;
  bool has_legend_;
  /// With a legend, this keeps the letters of each patch that has them, by the patch's number.
  std::map<std::size_t, std::string> letters_;
  PatchScript script_;
};

std::string cost_rows(const Grid& patch) {
  std::string text;
  for_each_point(patch.extent(), [&](Point cell) {
    fmt::format_to(std::back_inserter(text), "{}{}", patch.is_free(cell) ? patch.cost(cell) : 0,
                   cell.x + 1 == patch.width() ? '\n' : ' ');
  });
  return text;
}

}  // namespace

PatchScript read_patches(const std::filesystem::path& path, const Legend& legend) {
  InputFile input(path);
  LineReader lines(input);
  PatchScript script =
      locating_errors(lines.place(), [&] { return PatchReader(lines, legend).read(); });
  script.file = path;
  return script;
}

std::string encode_patches(const PatchScript& script) {
  const bool has_costs = script.has_costs();
  std::string text = fmt::format("type patch\npatches {}\n", script.patches.size());
  for (std::size_t number = 0; number < script.patches.size(); ++number) {
    const Grid& patch = script.patches[number];
    text += fmt::format("patch {}", number);
    if (has_costs) {
      text += fmt::format("\nheight {}\nwidth {}\ncosts\n{}", patch.height(), patch.width(),
                          cost_rows(patch));
    } else {
      const std::string map = write_movingai_map(patch);
      text += map.substr(map.find('\n'));  // This drops the type line.
    }
  }
  return text;
}

}  // namespace gridpath
