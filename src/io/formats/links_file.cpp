#include "formats/links_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "files/text.hpp"
#include "formats/common/cell_for.hpp"
#include "formats/csv/csv_splitter.hpp"
#include "grid/link_table.hpp"

namespace gridpath {
namespace {

constexpr auto link_columns =
    std::to_array<std::string_view>({"x1", "y1", "x2", "y2", "cost", "both"});
constexpr std::size_t cost_column = 4;
constexpr std::size_t both_column = 5;

/// Returns the next line that is neither empty nor a comment, nor Excel's line `sep=;`.
std::optional<std::string_view> next_link_line(LineReader& lines) {
  std::optional<std::string_view> line = lines.next_with_more_than(csv_filler);
  const auto is_skipped = [](std::string_view text) {
    return text.starts_with('#') || text.starts_with("\"#") || text.starts_with("sep=");
  };
  while (line && is_skipped(trim(*line))) {
    line = lines.next_with_more_than(csv_filler);
  }
  return line;
}

std::string link_cost_text(double cost) { return cost == wall ? "wall" : fmt::format("{}", cost); }

class LinkRows {
 public:
  LinkRows(std::string_view head, const std::optional<Frame>& frame, bool scales_costs)
      : separator_(head[std::min(head.find_first_of(",;\t"), head.size() - 1)]),
        splitter_(head.find_first_of(",;\t") == std::string_view::npos ? ' ' : separator_),
        frame_(frame),
        cost_unit_(frame && scales_costs ? frame->cell_length() : 1) {
    const CsvFields names = splitter_.split(head);
    width_ = names.size();
    for (std::size_t place = 0; place < names.size(); ++place) {
      const std::string name = lowercase(trim(names[place]));
      const auto* const known = std::ranges::find(link_columns, name);
      if (known == link_columns.end()) {
        unread_.insert(unread_.end(), name.empty() ? 0 : 1, quote(name));
      } else if (std::exchange(places_[known - link_columns.begin()], place)) {
        throw Error(concat("the head has the column ", name, " twice"));
      }
    }
    if (!std::all_of(places_.begin(), places_.begin() + both_column, std::identity())) {
      throw Error("expected the head x1,y1,x2,y2,cost, and optionally both, not " + quote(head));
    }
  }

  /// Returns the quoted names of the columns that mean nothing to this reader.
  [[nodiscard]] const std::vector<std::string>& unread() const { return unread_; }

  Link read(std::string_view line, LineReader& lines) {
    fields_ = splitter_.split_record(line, lines);
    if (std::ranges::any_of(fields_.subspan(std::min(width_, fields_.size())),
                            [](std::string_view field) { return !field.empty(); })) {
      throw Error(concat("the row has ", fields_.size(), " fields, and the head has ", width_));
    }
    const Link link{cell(0), cell(2), cost(), is_both()};
    require_valid(link, {max_side, max_side});
    return link;
  }

 private:
  [[nodiscard]] std::string_view field(std::size_t column) const {
    const std::size_t place = places_[column].value_or(fields_.size());
    return place < fields_.size() ? trim(fields_[place]) : "";
  }

  [[nodiscard]] std::optional<double> number(std::size_t column) const {
    const std::string_view text = field(column);
    // Spreadsheets that write decimal commas put semicolons or tabs between the fields.
    return separator_ != ',' && text.find(',') != std::string_view::npos
               ? parse_number<double>(replace_all(std::string(text), ",", "."))
               : parse_number<double>(text);
  }

  [[nodiscard]] Point cell(std::size_t first_column) const {
    const std::optional<double> x = number(first_column);
    const std::optional<double> y = number(first_column + 1);
    const std::optional<Point> found = x && y ? cell_for(*x, *y, frame_) : std::nullopt;
    if (!found) {
      throw Error(concat(link_columns[first_column], " and ", link_columns[first_column + 1],
                         " must be ", frame_ ? "" : "whole ", "numbers, not ",
                         quote(field(first_column)), " and ", quote(field(first_column + 1))));
    }
    if (found->x < 0 || found->y < 0 || longer_side(*found) >= max_side) {
      throw Error(concat("the link's cell ", to_string(*found), " is outside the map"),
                  ErrorKind::outside_map);
    }
    return *found;
  }

  [[nodiscard]] double cost() const {
    if (const std::optional<double> given = number(cost_column)) {
      return *given / cost_unit_;
    }
    if (lowercase(field(cost_column)) != "wall") {
      throw Error("the cost must be a number or wall, not " + quote(field(cost_column)));
    }
    return wall;
  }

  [[nodiscard]] bool is_both() const {
    const std::string word = lowercase(field(both_column));
    if (word == "true" || word == "yes" || word == "both" || number(both_column) == 1) {
      return true;
    }
    if (!word.empty() && word != "false" && word != "no" && number(both_column) != 0) {
      throw Error("both must be 1, true or yes, or else 0, false, no or empty, not " + quote(word));
    }
    return false;
  }

  char separator_;
  CsvSplitter splitter_;
  std::optional<Frame> frame_;
  double cost_unit_;
  /// For each of `link_columns`, this is its place in a row, if the file has it.
  std::array<std::optional<std::size_t>, link_columns.size()> places_;
  std::size_t width_ = 0;
  std::vector<std::string> unread_;
  CsvFields fields_;
};

/// Throws an `Error` for the first row that gives a step another cost than an earlier row.
void require_agreement(std::span<const Link> rows, std::span<const std::size_t> lines,
                       const std::string& file) {
  std::map<std::array<int, 4>, std::size_t> row_of_step;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    auto [from, to, cost, both] = rows[row];
    for (int way = 0; way < (both ? 2 : 1); ++way, std::swap(from, to)) {
      const std::size_t first =
          row_of_step.try_emplace({from.x, from.y, to.x, to.y}, row).first->second;
      if (rows[first].cost != cost) {
        throw FileError({file, lines[row]},
                        concat("the step from ", to_string(from), " to ", to_string(to), " costs ",
                               link_cost_text(cost), " here, and ",
                               link_cost_text(rows[first].cost), " on line ", lines[first]));
      }
    }
  }
}

}  // namespace

void LoadedLinks::require_on(Extent map) const {
  for (const NamedCell& named : farthest) {
    locating_errors({file.string(), named.line},
                    [&] { require_inside(map, named.cell, "the link's cell"); });
  }
}

LoadedLinks read_links(const std::filesystem::path& path, const std::optional<Frame>& frame,
                       bool scales_costs) {
  InputFile input(path);
  LineReader lines(input);
  LoadedLinks loaded{.file = input.name(), .links = Links()};
  std::vector<Link> rows;
  std::vector<std::size_t> row_lines;
  locating_errors(lines.place(), [&] {
    const std::optional<std::string_view> head = next_link_line(lines);
    if (!head) {
      throw Error("the file is empty; its first line is x1,y1,x2,y2,cost");
    }
    LinkRows reader(*head, frame, scales_costs);
    if (!reader.unread().empty()) {
      loaded.notes.push_back(fmt::format("{}: a link has no {}, so that is not read", input.name(),
                                         fmt::join(reader.unread(), " or ")));
    }
    std::size_t steps = 0;
    Area bounds;
    while (const std::optional<std::string_view> line = next_link_line(lines)) {
      row_lines.push_back(lines.place().line);
      const Link link = rows.emplace_back(reader.read(*line, lines));
      require_room_for_links(steps += link.both ? 2 : 1);
      for (const Point cell : {link.from, link.to}) {
        if (!bounds.contains(cell)) {
          bounds = bounds.including(cell);
          loaded.farthest.push_back({cell, row_lines.back()});
        }
      }
    }
  });
  try {
    loaded.links = Links(rows);
  } catch (const Error&) {
    require_agreement(rows, row_lines, input.name());
    throw;
  }
  return loaded;
}

std::string encode_links(const Links& links) {
  std::string text = "x1,y1,x2,y2,cost,both\n";
  for (const auto [from, to, cost, unset] : links.all()) {
    const bool is_mirrored = links.cost(to, from) == cost;
    if (!is_mirrored || std::tie(from.y, from.x) < std::tie(to.y, to.x)) {
      text += fmt::format("{},{},{},{:d}\n", to_string(from), to_string(to), link_cost_text(cost),
                          is_mirrored);
    }
  }
  return text;
}

}  // namespace gridpath
