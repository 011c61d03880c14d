#include "testing/fuzz/targets.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "algorithms/choice.hpp"
#include "files/output_file.hpp"
#include "formats/links_file.hpp"
#include "formats/map_file.hpp"
#include "formats/queries/given_paths.hpp"
#include "formats/queries/mapf_files.hpp"
#include "formats/queries/query_request.hpp"
#include "formats/queries/query_text.hpp"
#include "formats/queries/scenario.hpp"
#include "formats/raster/npy_map.hpp"
#include "report/results.hpp"
#include "search/solver.hpp"
#include "simulate/world.hpp"
#include "simulate/world_file.hpp"

namespace gridpath::fuzz {
namespace {

namespace fs = std::filesystem;

/// Writes `bytes` to `path` and returns `path`. An old file is removed first, since truncating one
/// makes some file systems wait for the disk.
fs::path saved(const fs::path& path, std::string_view bytes) {
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string gzipped(const fs::path& scratch, std::string_view text) {
  write_file(scratch / "seed.gz", text);
  return contents_of(scratch / "seed.gz");
}

Grid sample_grid(double cost = 1) {
  Grid grid({5, 4}, cost);
  grid.set_cost({1, 1}, wall);
  grid.set_cost({3, 2}, wall);
  return grid;
}

/// Returns reading options chosen by the input's length, so that the input needs no extra bytes and
/// every seed stays an ordinary map file.
ReadOptions options_for(std::string_view bytes) {
  static const std::array<ReadOptions, 12> choices{{
      {},
      {.cells = Cells::costs, .threshold = 30},
      {.legend = Legend("-1=1,2=3,*=wall"), .layers = {"walls"}},
      {.layers = {"ground", "trees", "fences"}},
      {.property = "cost", .level = "a", .unknown = Unknown::free},
      {.legend = Legend("#000=2,#2266ff=wall")},
      {.legend = Legend("=1,#=wall,S=2.5")},
      {.legend = Legend("1-9=2,*=3")},
      {.layers = {"fences"}, .shapes = true},
      {.layers = {"trees", "fences"}, .property = "collides", .footprint = Footprint::image},
      {.header = CsvHeader::yes, .needs_lengths = false},
      {.layers = {"fences"}, .thin = true},
  }};
  return choices[bytes.size() % choices.size()];
}

/// Returns `png` with its chunks' checksums corrected, since nearly every mutated PNG would
/// otherwise be rejected at once.
std::string with_right_checksums(std::string_view png) {
  constexpr std::size_t word = 4;
  std::string mended(png);
  auto* const bytes = reinterpret_cast<unsigned char*>(mended.data());
  for (std::size_t chunk = 2 * word; chunk + (3 * word) <= png.size();) {
    std::size_t length = 0;
    for (const unsigned char byte : png.substr(chunk, word)) {
      length = (length << 8) | byte;
    }
    const std::size_t end = chunk + (2 * word) + length;
    if (end + word > png.size()) {
      break;
    }
    const uLong sum = crc32_z(0, bytes + chunk + word, word + length);
    for (std::size_t place = 0; place < word; ++place) {
      bytes[end + place] = static_cast<unsigned char>(sum >> (24 - (8 * place)));
    }
    chunk = end + word;
  }
  return mended;
}

fs::path written(const fs::path& file, const Grid& grid, MapFormat format) {
  if (format != MapFormat::esri) {
    return saved(file, encode_map(grid, format));
  }
  fs::remove(file);
  write_map({grid}, format, file);
  return file;
}

void require_round_trip(const fs::path& file, const Grid& grid, MapFormat format) {
  try {
    ReadOptions options{.format = format};
    options.header = CsvHeader::no;
    if (format == MapFormat::npy && grid.has_costs()) {
      options.cells = Cells::costs;
    }
    if (read_map(written(file, grid, format), options).grid == grid) {
      return;
    }
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
  throw std::logic_error("a map that was written reads back as another");
}

/// True if the input could make the reader open a file outside the scratch folder. Only text
/// formats that refer to other files can.
bool may_name_a_file_elsewhere(std::string_view bytes, MapFormat format) {
  const bool names_files = format == MapFormat::tiled || format == MapFormat::tiled_xml ||
                           format == MapFormat::ldtk || format == MapFormat::ros;
  return names_files && std::ranges::any_of(std::array{"../", "..\\", "\"/", "'/", ": /"},
                                            [&](std::string_view path) {
                                              return bytes.find(path) != std::string_view::npos;
                                            });
}

Target map_target(const fs::path& scratch, MapFormat format, std::vector<std::string> seeds) {
  const auto read = [file = scratch / "input", format](std::string_view bytes) {
    if (may_name_a_file_elsewhere(bytes, format)) {
      return;
    }
    ReadOptions options = options_for(bytes);
    options.format = format;
    saved(file, format == MapFormat::png ? with_right_checksums(bytes) : bytes);
    const Grid grid = read_map(file, options).grid;
    const bool can_write = can_be_written(format) && (holds_costs(format) || !grid.has_costs());
    require_round_trip(file, grid, can_write ? format : MapFormat::json);
  };
  if (can_be_written(format)) {
    for (const double cost : {1.0, holds_costs(format) ? 2.5 : 1}) {
      seeds.push_back(contents_of(written(scratch / "seed", sample_grid(cost), format)));
    }
    seeds.push_back(gzipped(scratch, seeds.back()));
  }
  return {names_of(format)[static_cast<std::size_t>(format)], read, std::move(seeds)};
}

void read_queries(const fs::path& file) {
  InputFile input(file);
  LineReader lines(input);
  while (const std::optional<std::string_view> line = next_query_line(lines)) {
    if (line->starts_with('@')) {
      require_inside({9, 9}, Query{parse_point(line->substr(1))});
    } else {
      std::ignore = parse_query_request(*line);
    }
  }
}

/// Reads a dynamic scenario from the text up to the first `|`, with the rest as its patch file.
void read_dynamic(const fs::path& scratch, std::string_view bytes) {
  const std::size_t bar = std::min(bytes.find('|'), bytes.size());
  // The scenario must not name a file outside the scratch folder.
  if (bytes.find('/') == std::string_view::npos) {
    saved(scratch / "p", bytes.substr(std::min(bar + 1, bytes.size())));
    std::ignore = read_scenario(saved(scratch / "input", bytes.substr(0, bar)));
  }
}

/// Reads a League of Robot Runners instance that uses `bytes` as both its agent and its task file.
void read_league(const fs::path& scratch, std::string_view bytes) {
  saved(scratch / "input", bytes);
  std::ignore = read_league_instance(
      saved(scratch / "a.json",
            R"({"mapFile":"a.pgm","agentFile":"input","taskFile":"input","teamSize":2})"),
      {}, bytes.size() % 2 == 0);
}

void read_world(const fs::path& file) {
  WorldFile world = read_world_file(file);
  for (UnitSpec& unit : world.units) {
    unit.size = std::max(unit.size, 1);
  }
  require_playable({sample_grid(), {}, world.units, world.events});
}

void read_legend(std::string_view text) {
  const Legend legend(text);
  std::ignore = legend.find(text.substr(0, 2));
  for (const char letter : text.substr(0, 8)) {
    std::ignore = legend.find_letter(letter);
  }
}

void read_algorithms(std::string_view text) {
  if (text.find("plugin") != std::string_view::npos) {
    return;  // A plugin choice would load and run whatever library the text names.
  }
  for (const std::string_view algorithm : split(text, ',')) {
    static const Grid grid = sample_grid();
    AlgorithmChoice(algorithm).prepare(grid).index->make_solver()->solve({{0, 0}, {4, 3}});
  }
}

/// Returns the target that loads index files. It does not correct the input's checksum, which
/// guards against damage and not forgery. The loaders still see every input, since the checksum
/// comes last.
Target index_target(const fs::path& scratch) {
  const std::array<const char*, 3> names{"jps-plus", "hub", "cpd"};
  std::vector<std::pair<AlgorithmChoice, fs::path>> files;
  std::vector<std::string> seeds;
  for (const char* const name : names) {
    const AlgorithmChoice choice(name);
    fs::remove_all(scratch / name);
    const Prepared stored = choice.prepare(sample_grid(), {.cache = scratch / name});
    files.emplace_back(choice, fs::directory_iterator(scratch / name)->path());
    seeds.push_back(contents_of(files.back().second));
  }
  const auto read = [files](std::string_view bytes) {
    const auto refuse = [](std::string_view warning) { throw Error(std::string(warning)); };
    for (const auto& [choice, file] : files) {
      if (bytes.find(choice.text()) != std::string_view::npos) {
        const PrepareOptions options{.cache = saved(file, bytes).parent_path(),
                                     .on_warning = refuse};
        choice.prepare(sample_grid(), options).index->make_solver()->solve({{0, 0}, {4, 3}});
      }
    }
  };
  return {"index", read, seeds};
}

}  // namespace

std::vector<Target> make_targets(const fs::path& scratch) {
  fs::create_directories(scratch);
  saved(scratch / "a.pgm", "P2 4 2 255 0 90 150 205 254 255 254 254");
  const fs::path file = scratch / "input";
  const std::string scenario =
      "version 1\n0\ta.map\t5\t4\t0\t0\t4\t3\t5.24\n1 b.map 9 9 1 1 2 2 0\n";
  return {
      map_target(scratch, MapFormat::movingai, {"type octile\nheight 2\nwidth 3\nmap\n.GO\nWA1\n"}),
      map_target(scratch, MapFormat::csv,
                 {",0,1,2\n0,0,1,0\n1,True,0,1.0\n", "Title,,\n,,\n1,,1\n,1,\n",
                  "sep=;\r\n\"1,5\";2;\r\n;;\r\n", "```\n0 1\n0 0\n```\n", "-1\t-2147483646\n"}),
      map_target(scratch, MapFormat::json, {R"([[true,"1",null],[0,1e0,2]])"}),
      map_target(scratch, MapFormat::tiled,
                 {R"({"orientation":"hexagonal","staggeraxis":"x","staggerindex":"even","width":3,)"
                  R"("height":3,"tilewidth":8,"tileheight":8,"hexsidelength":4,"layers":[{"name":)"
                  R"("fences","type":"objectgroup","objects":[{"x":1,"y":1,"width":4,"height":4},)"
                  R"({"x":9,"y":0,"polyline":[{"x":0,"y":0},{"x":4,"y":20}]}]}]})"}),
      map_target(scratch, MapFormat::tiled_xml, {}),
      map_target(
          scratch, MapFormat::ldtk,
          {R"({"defs":{"layers":[{"identifier":"walls","intGridValues":[{"value":1,"identifier":"S"}]}]},)"
           R"("worlds":[{"levels":[{"identifier":"a","layerInstances":[{"__identifier":"walls",)"
           R"("__type":"IntGrid","__cWid":2,"__cHei":1,"intGridCsv":[0,1]}]}]}]})"}),
      map_target(scratch, MapFormat::ros,
                 {"image: a.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\nmode: scale\n"
                  "occupied_thresh: 0.65\nfree_thresh: 0.196\n"}),
      map_target(
          scratch, MapFormat::esri,
          {"NCOLS 2\nnrows 1\nxllcenter 1\nyllcorner 2\ndx 1\ndy 2\nnodata_value nan\nnan 1,5",
           "north: 1\nsouth: 0\neast: 3\nwest:0\nrows: 1\ncols: 3\nnull: x\ntype: int\n"
           "multiplier: 2\nx * -1.#INF",
           "north: 60:00:54N\nsouth: 1S\neast: 3E\nwest: 0\nrows: 1\ncols: 1\n1"}),
      map_target(scratch, MapFormat::npy,
                 {npy_header(">f2", std::array<std::size_t, 2>{1, 2}) + "<.>."}),
      map_target(scratch, MapFormat::png, {}),
      map_target(scratch, MapFormat::pgm,
                 {"P1 2 1 01", "P2 # a\n2 1 9 0 9", "P3 1 1 255 34 102 255", "P4 9 1\nab",
                  "P6 1 1 999\n\1a\2b\3c"}),
      map_target(scratch, MapFormat::jpeg, {}),
      map_target(scratch, MapFormat::bmp, {}),
      {"league",
       [scratch](std::string_view bytes) { read_league(scratch, bytes); },
       {"# 2026\n2\n0\n7,3\n"}},
      {"scenario",
       [file](std::string_view bytes) { std::ignore = read_scenario(saved(file, bytes)); },
       {scenario, gzipped(scratch, scenario)}},
      {"dynamic",
       [scratch](std::string_view bytes) { read_dynamic(scratch, bytes); },
       {"version 2\nheight 4 width 5 cost 1 octile patch p commands\nP 0 0 1 1\nQ 0 0 0 4 3 -1\n"
        "|type patch patches 2 patch 0 height 2 width 2 map .@ T. "
        "patch 1 height 1 width 2 costs 0 2.5"}},
      {"world",
       [file](std::string_view bytes) { read_world(saved(file, bytes)); },
       {R"({"schema":1,"map":"a","moves":4,"units":[{"name":"a","at":[0,0],"goal":[4,3]},)"
        R"({"name":"b","at":[3,0],"size":2,"chase":"a","within":3}],"events":[)"
        R"({"tick":1,"every":2,"close":[[1,0]],"open":[[1,1]],"unit":"a","goal":[0,3]}]})"}},
      {"queries",
       [file](std::string_view bytes) { read_queries(saved(file, bytes)); },
       {"0 0 4 3\n# next\n1,2;3\t4\n@3,4\n",
        R"({"from":[0,0],"to":[[1,1],[2,2]],"via":[3,3],"within":1})",
        R"({"ask":"field","to":[1,1],"max_cost":4,"write":"none"})",
        R"({"ask":"edit","rect":[1,2,3,4],"cost":2.5})",
        R"({"ask":"edit","cells":[[1,2],[3,4]],"cost":"wall"})"}},
      {"points",
       [file](std::string_view bytes) {
         std::ignore = read_points(saved(file, bytes), {Grid({9, 9})});
       },
       {"x,y\n1,2\n# next\n3.0 4e0 # far\n",
        R"({"type":"FeatureCollection","features":[{"type":"Feature","geometry":)"
        R"({"type":"MultiPoint","coordinates":[[1,2],[3,4,5]]}}]})"}},
      {"links",
       [file](std::string_view bytes) {
         const LoadedLinks loaded = read_links(saved(file, bytes));
         loaded.require_on({5, 4});
         const AlgorithmChoice choice("astar", {.links = &loaded.links});
         choice.prepare(sample_grid()).index->make_solver()->solve({{0, 0}, {4, 3}});
       },
       {"x1,y1,x2,y2,cost,both\n0,0,1,0,wall,1\n0,1,4,2,0\n",
        "sep=;\r\ncost;X1;y1;x2;y2;note\r\n\"1,5\";0;0;3;3;a\r\n;;\r\n"}},
      {"solution",
       [file](std::string_view bytes) { std::ignore = read_mapf_solution(saved(file, bytes), 2); },
       {"agents=2\nsolution=\n0:(0,0),(2,0),\n1:(1, 0), (2,1)\n"}},
      {"legend", read_legend, {"S=3,W=wall,-1=1e0,*=2,=1", "A-P=2,-5--1=wall,1e-3-9=4"}},
      {"algorithm",
       read_algorithms,
       {"astar:weight=1.5:heuristic=euclidean:name=a,jps", "hpa:cluster=8,hub:memory=64",
        "crash:hand=best:ends=both,greedy,bidirectional,theta,auto"}},
      {"paths",
       [file](std::string_view bytes) {
         std::ignore = read_given_paths(saved(file, bytes), 9, {.in_plane = bytes.size() % 2 == 0});
       },
       {R"({"id":1,"path":[[0,0],[4.0,3]],"cost":5.2,"time_ns":7,"expanded":2} {"id":0,"path":null})",
        R"([{"algorithm":"a","path":[{"x":1,"y":2}],"more":{"id":[]}},{"path":[],"index_bytes":1}])"}},
      index_target(scratch),
      {"results", [file](std::string_view bytes) { load_results(std::array{saved(file, bytes)}); }},
  };
}

}  // namespace gridpath::fuzz
