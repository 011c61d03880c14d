// This header reads a tile's costs and legal steps from a `MoveGraph`, in the form that sweeps
// need. tile_sweep.cpp includes it once for each instruction set, so it has no include guard.

#include <algorithm>
#include <bit>
#include <cstring>

#include "grid/move_graph.hpp"
#include "tiles/tile_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE::tiles {

/// Holds what a sweep needs to know about a tile, or about the transposed tile.
struct Terrain {
  /// These are the cells' costs, with a spare row at each end for loads that are one lane off.
  alignas(64) double padded[tile_cells + (2 * tile_side)];
  /// For each run of eight cells and each direction, a bit says which of them have that step.
  std::uint8_t steps[tile_cells / 8][8];
  /// Only under `Pays::table`, this holds the cost of each step into each cell: for a sweep down
  /// and a sweep up, and from the left, straight on and from the right.
  alignas(64) double step_costs[2][3][tile_cells];

  [[nodiscard]] double* costs() { return padded + tile_side; }
  [[nodiscard]] const double* costs() const { return padded + tile_side; }
};

/// Turns eight cells' sets of directions into eight directions' sets of cells.
inline void write_steps(const std::uint8_t* moves, Terrain& terrain) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t words[tile_cells / 8];
  std::memcpy(words, moves, sizeof words);
  for (std::uint64_t& word : words) {
    const auto swap_bits = [&word](int distance, std::uint64_t mask) {
      const std::uint64_t differing = (word ^ (word >> distance)) & mask;
      word ^= differing ^ (differing << distance);
    };
    swap_bits(7, 0x00aa00aa00aa00aa);
    swap_bits(14, 0x0000cccc0000cccc);
    swap_bits(28, 0x00000000f0f0f0f0);
  }
  std::memcpy(terrain.steps, words, sizeof words);
}

/// Transposes a tile of bytes. Four times it interleaves the two halves, which compilers vectorise.
inline void transpose_bytes(std::uint8_t* bytes) {
  const auto interleave = [](const std::uint8_t* __restrict from, std::uint8_t* __restrict to) {
    for (int cell = 0; cell < tile_cells / 2; ++cell) {
      to[2 * cell] = from[cell];
      to[(2 * cell) + 1] = from[cell + (tile_cells / 2)];
    }
  };
  alignas(64) std::uint8_t shuffled[tile_cells];
  for (int round = 0; round < 2; ++round) {
    interleave(bytes, shuffled);
    interleave(shuffled, bytes);
  }
}

/// Copies the tile's cells to `costs`, and to `moves` the directions from which a search may come
/// to each. Cells outside the map keep what they hold.
template <class Width>
HWY_INLINE void copy_cells(const MoveGraph& graph, Flow flow, Point corner, Width width, int height,
                           double* costs, std::uint8_t* moves) {
  const CellCosts& cells = graph.cell_costs();
  const std::size_t stride = graph.extent().width;
  const std::size_t first = graph.extent().index_of(corner);
  for (int y = 0; y < height; ++y) {
    std::memcpy(moves + (y * tile_side),
                graph.moves_for(reversed(flow)).data() + first + (y * stride), width);
  }
  if (!graph.has_costs()) {
    std::fill_n(costs, tile_cells, 1);
  } else if (!cells.doubles().empty()) {
    for (int y = 0; y < height; ++y) {
      std::memcpy(costs + (y * tile_side), cells.doubles().data() + first + (y * stride),
                  width * sizeof(double));
    }
  } else {
    const double* __restrict const table = cells.cost_of_class().data();
    const std::uint8_t* __restrict classes = cells.classes().data() + first;
    for (int y = 0; y < height; ++y, classes += stride) {
      for (int x = 0; x < width; ++x) {
        costs[place_in_tile({x, y})] = table[classes[x]];
      }
    }
  }
}

/// Gives the cost 0 to each cell on which the unit cannot stand.
HWY_INLINE void clear_walls(const MoveGraph& graph, Point corner, Extent size,
                            const std::uint8_t* moves, double* costs) {
  if (graph.surface() == nullptr && graph.links() == nullptr) {
    for (int cell = 0; cell < tile_cells; ++cell) {
      costs[cell] = moves[cell] == 0 ? 0 : costs[cell];
    }
    return;
  }
  // On slopes and behind fences, a cell that no step leads into may still be left, or be passed by
  // a diagonal step.
  for_each_point(size, [&](Point at) {
    const int cell = place_in_tile(at);
    if (moves[cell] == 0 && !graph.open().test(corner + at)) {
      costs[cell] = 0;
    }
  });
}

/// Fills in the terrain of a tile and of its transpose. Returns true if some step is not legal.
inline bool load_terrain(const MoveGraph& graph, Flow flow, Point corner, Terrain (&terrain)[2]) {
  alignas(64) std::uint8_t moves[tile_cells];
  double* const costs = terrain[0].costs();
  const Extent size = square_at(corner, tile_side).grown(0, 0, graph.extent()).extent();
  if (size == Extent{tile_side, tile_side}) {
    copy_cells(graph, flow, corner, std::integral_constant<int, tile_side>(), tile_side, costs,
               moves);
  } else {
    std::fill_n(moves, tile_cells, 0);
    std::fill_n(costs, tile_cells, 1);
    copy_cells(graph, flow, corner, size.width, size.height, costs, moves);
  }
  std::uint8_t everywhere = all_directions.bits;
  for (const std::uint8_t cell : moves) {
    everywhere &= cell;
  }
  const bool has_walls = everywhere != all_directions.bits;
  if (has_walls) {
    clear_walls(graph, corner, size, moves, costs);
    write_steps(moves, terrain[0]);
    transpose_bytes(moves);
    write_steps(moves, terrain[1]);
  }
  transpose(costs, terrain[1].costs());
  for (Terrain& each : terrain) {
    each.costs()[-1] = each.costs()[tile_cells] = 0;
  }
  return has_walls;
}

/// Holds the heights of a tile, with a spare row at each end. A missing height counts as 0,
/// and so do all on level ground.
struct Heights {
  alignas(64) double padded[tile_cells + (2 * tile_side)];

  [[nodiscard]] double* cells() { return padded + tile_side; }
};

/// Fills in the heights of a tile and of its transpose.
inline void load_heights(const MoveGraph& graph, Point corner, Heights (&heights)[2]) {
  const Extent size = square_at(corner, tile_side).grown(0, 0, graph.extent()).extent();
  std::ranges::fill(heights[0].padded, 0);
  const Elevation* const elevation = graph.rules().elevation;
  for (int y = 0; y < size.height && elevation != nullptr; ++y) {
    const double* const row = &elevation->heights()[graph.extent().index_of(corner + Point{0, y})];
    std::transform(row, row + size.width, heights[0].cells() + (y * tile_side),
                   [](double height) { return std::isnan(height) ? 0 : height; });
  }
  transpose(heights[0].cells(), heights[1].cells());
  heights[1].cells()[-1] = heights[1].cells()[tile_cells] = 0;
}

}  // namespace gridpath::HWY_NAMESPACE::tiles
HWY_AFTER_NAMESPACE();
