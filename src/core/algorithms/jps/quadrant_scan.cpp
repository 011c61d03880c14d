#include "algorithms/jps/quadrant_scan.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/jps/quadrant_scan.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

// Under SVE the number of lanes is known only at run time, and no vector may be a member.
using Word = StopMap::Word;
constexpr hn::CappedTag<Word, StopMap::most_lanes> word_tag;
using Words = hn::Vec<decltype(word_tag)>;
using Lanes = hn::Mask<decltype(word_tag)>;

/// The order of the jumps decides between equally short paths, so it must not depend on the width
/// of a vector. A diagonal is therefore always taken in blocks of this many cells, and narrower
/// vectors go through a block in several parts.
constexpr int block_cells = StopMap::most_lanes;

HWY_INLINE int lane_count() { return static_cast<int>(hn::Lanes(word_tag)); }

/// True if a SIMD vector has lanes for at least half of `block_cells`. Computing lanes that are not
/// needed then costs less than the branch to avoid them.
HWY_INLINE bool is_wide() { return 2 * lane_count() >= block_cells; }

HWY_INLINE unsigned bits_of(Lanes mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(word_tag, mask, bytes.data());
  return bytes[0];
}

HWY_INLINE Lanes is_zero(Words words) { return hn::Eq(words, hn::Zero(word_tag)); }

/// Packs a point into one integer, so that one addition or multiplication works on both parts.
constexpr int as_integer(Point point) { return point.x + (point.y * 0x10000); }

HWY_INLINE PackedPoint as_point(int integer) { return std::bit_cast<PackedPoint>(integer); }

/// Holds the jump points that several parallel straight scans have each found in one 64-bit word.
struct Findings {
  /// For each scan, these hold its jump point's bit, or 0, and the quadrants a path may turn into.
  /// A scan for marks has a bit in `hits` for each, and the bit at which it ends in `notes`.
  std::array<Word, block_cells> hits;
  std::array<Word, block_cells> notes;
};

/// Runs parallel straight scans for jump points, one per SIMD lane, from consecutive cells of a
/// diagonal. `LineStep` is 1 for scans to the diagonal's left and -1 for those to its right. A
/// function that takes `first` works on one vector's worth of scans, from that one on. If
/// `IsMarked`, the scans read their jump points from `marks`, and else find them from the walls.
template <int LineStep, bool IsMarked>
class Rays {
 public:
  HWY_INLINE Rays(const StopMap& stops, const StopMap& marks, StopMap::Position position,
                  int first_cell, int sideways, int forward, Direction direction)
      : word_(stops.word_of(position)),
        marks_(IsMarked ? marks.word_of(position) : word_),
        stride_(stops.word_stride()),
        first_bit_(position.along & (StopMap::half_word - 1)),
        first_cell_(first_cell),
        sideways_(sideways),
        forward_(forward),
        direction_(direction) {}

  [[nodiscard]] HWY_INLINE Lanes start_in_walls(const Word* walls, int first) const {
    return hn::TestBit(load(walls, first, 0), own_bits(first));
  }
  [[nodiscard]] HWY_INLINE Lanes face_walls(int first) const {
    return hn::TestBit(load(word_, first, 0), next_bits(first));
  }

  HWY_INLINE void read_first_words(int first, Findings& found) {
    const Words ahead = hn::Sub(hn::Zero(word_tag), next_bits(first));
    const Words walls = hn::And(load(word_, first, 0), ahead);
    if constexpr (IsMarked) {
      find_marks(first, walls, hn::And(load(marks_, first, 0), ahead), found);
    } else {
      find_stops(first, walls, hn::And(ends_in_first_word(first, -1), ahead),
                 hn::And(ends_in_first_word(first, 1), ahead), found);
    }
  }

  /// Runs the first `cells` scans to their ends, writes their jump points to `out`, and returns the
  /// end of the output. `found` must hold what they met in their first word of the map.
  HWY_INLINE Jump* finish(int cells, Findings& found, Jump* out) {
    unsigned running = (1U << cells) - 1;
    std::size_t offset = 0;
    for (int distance = -first_bit_;; distance += BitMatrix::word_bits) {
      for (unsigned rest = running & ~without_hit_; rest != 0; rest &= rest - 1) {
        out = write_jumps(found, std::countr_zero(rest), distance, out);
      }
      running &= without_stop_;
      if (running == 0) {
        return out;
      }
      offset += stride_;
      without_hit_ = without_stop_ = 0;
      for (int first = 0; first < block_cells; first += lane_count()) {
        if (is_wide() || ((running >> first) & ((1U << lane_count()) - 1)) != 0) {
          read_later_words(offset, first, found);
        }
      }
    }
  }

 private:
  HWY_INLINE Jump* write_jumps(const Findings& found, int scan, int distance, Jump* out) const {
    const auto cell_at = [&](Word hits) {
      return as_point(first_cell_ + (sideways_ * scan) +
                      (forward_ * (distance + std::countr_zero(hits))));
    };
    Word hits = found.hits[scan];
    if constexpr (IsMarked) {
      do {
        *out++ = {cell_at(hits), direction_ + (hits == found.notes[scan] ? 0 : passing)};
        hits &= hits - 1;
      } while (hits != 0);
    } else {
      *out++ = {cell_at(hits), static_cast<std::uint32_t>(found.notes[scan])};
    }
    return out;
  }

  HWY_INLINE void read_later_words(std::size_t offset, int first, Findings& found) {
    const Word* const word = word_ + offset;
    if constexpr (IsMarked) {
      find_marks(first, load(word, first, 0), load(marks_ + offset, first, 0), found);
    } else {
      find_stops(first, load(word, first, 0), ends_in_later_word(word, first, -1),
                 ends_in_later_word(word, first, 1), found);
    }
  }

  [[nodiscard]] HWY_INLINE Words own_bits(int first) const {
    static constexpr std::array<Word, block_cells> bits{1, 2, 4, 8, 16, 32, 64, 128};
    return hn::ShiftLeftSame(hn::LoadU(word_tag, bits.data() + first), first_bit_);
  }
  [[nodiscard]] HWY_INLINE Words next_bits(int first) const {
    return hn::Add(own_bits(first), own_bits(first));
  }

  /// Loads a word of wall bits for each scan: from its own line if `side` is 0, and from the line
  /// to its left or right if `side` is -1 or 1.
  [[nodiscard]] static HWY_INLINE Words load(const Word* word, int first, int side) {
    if constexpr (LineStep > 0) {
      return hn::LoadU(word_tag, word + first + side);
    } else {
      return hn::Reverse(word_tag, hn::LoadU(word_tag, word - first + side + 1 - lane_count()));
    }
  }

  /// These two mark where a wall has just ended in the line to each scan's left (-1) or right (1).
  [[nodiscard]] HWY_INLINE Words ends_in_first_word(int first, int side) const {
    const Words walls = load(word_, first, side);
    return hn::AndNot(walls, hn::Add(walls, walls));
  }
  [[nodiscard]] HWY_INLINE Words ends_in_later_word(const Word* word, int first, int side) const {
    const Words walls = load(word, first, side);
    const Words carried = hn::ShiftRight<63>(load(word - stride_, first, side));
    return hn::AndNot(walls, hn::Or(hn::Add(walls, walls), carried));
  }

  HWY_INLINE void find_stops(int first, Words walls, Words left_ends, Words right_ends,
                             Findings& found) {
    const Words stops = hn::Or(walls, hn::Or(left_ends, right_ends));
    const Words hits = hn::AndNot(walls, hn::And(stops, hn::Sub(hn::Zero(word_tag), stops)));
    const Words bends = hn::Or(hn::IfThenZeroElse(is_zero(hn::And(hits, left_ends)),
                                                  hn::Set(word_tag, 1U << turned(direction_, 3))),
                               hn::IfThenZeroElse(is_zero(hn::And(hits, right_ends)),
                                                  hn::Set(word_tag, 1U << direction_)));
    store(first, stops, hits, bends, found);
  }

  HWY_INLINE void find_marks(int first, Words ends, Words marks, Findings& found) {
    const Words up_to_end = hn::Xor(ends, hn::Sub(ends, hn::Set(word_tag, 1)));
    store(first, ends, hn::And(marks, up_to_end), hn::And(ends, up_to_end), found);
  }

  HWY_INLINE void store(int first, Words stops, Words hits, Words notes, Findings& found) {
    hn::StoreU(hits, word_tag, found.hits.data() + first);
    hn::StoreU(notes, word_tag, found.notes.data() + first);
    without_hit_ |= bits_of(is_zero(hits)) << first;
    without_stop_ |= bits_of(is_zero(stops)) << first;
  }

  const Word* word_;
  const Word* marks_;
  std::size_t stride_;
  int first_bit_;
  int first_cell_;
  int sideways_;
  int forward_;
  Direction direction_;
  /// These have a bit for each scan that met no jump point in the last word of the map that it
  /// read, and for each scan that met neither a jump point nor a wall there.
  unsigned without_hit_ = 0;
  unsigned without_stop_ = 0;
};

/// Does the work of both kinds of scan. Unless `IsMarked`, all three maps are the walls.
template <bool IsMarked>
HWY_INLINE const Jump* scan_from_diagonal(const StopMaps& stops, const StopMaps& marks,
                                          const StopMaps& diagonal_ends, Point from,
                                          Quadrant quadrant, Jump* out) {
  const Direction right_direction = turned(quadrant, 1);
  const int to_left = as_integer(step(quadrant));
  const int to_right = as_integer(step(right_direction));
  StopMap::Position left_position = stops[quadrant].position_of(from);
  StopMap::Position right_position = stops[right_direction].position_of(from);
  for (int at = as_integer(from);; at += (to_left + to_right) * block_cells) {
    Rays<1, IsMarked> left(stops[quadrant], marks[quadrant], left_position, at, to_right, to_left,
                           quadrant);
    Rays<-1, IsMarked> right(stops[right_direction], marks[right_direction], right_position, at,
                             to_left, to_right, right_direction);
    Findings left_found;
    Findings right_found;
    // The diagonal ends before a wall, or after a cell with a wall on either side ahead. With
    // marks, `diagonal_ends` has every cell before which it ends, and its first cell is exempt.
    unsigned cut = 0;
    for (int first = 0; first < block_cells && cut == 0; first += lane_count()) {
      cut = bits_of(left.start_in_walls(diagonal_ends[quadrant].word_of(left_position), first));
      if constexpr (IsMarked) {
        cut = (cut << first) & (at == as_integer(from) ? ~1U : ~0U);
      } else {
        cut = (cut | (bits_of(hn::Or(left.face_walls(first), right.face_walls(first))) << 1))
              << first;
      }
      left.read_first_words(first, left_found);
      right.read_first_words(first, right_found);
    }
    const int cells = std::countr_zero(cut | (1U << block_cells));
    out = left.finish(cells, left_found, out);
    out = right.finish(cells, right_found, out);
    if (cut != 0) {
      *out = {as_point(at + ((to_left + to_right) * (cells - 1))), Jump::last};
      return out;
    }
    left_position = {left_position.line + block_cells, left_position.along + block_cells};
    right_position = {right_position.line - block_cells, right_position.along + block_cells};
  }
}

const Jump* scan_quadrant(const StopMaps& stops, Point from, Quadrant quadrant, Jump* out) {
  return scan_from_diagonal<false>(stops, stops, stops, from, quadrant, out);
}

const Jump* scan_marked_quadrant(const MarkedStops& stops, Point from, Quadrant quadrant,
                                 Jump* out) {
  return scan_from_diagonal<true>(stops.ends, stops.marks, stops.diagonal_ends, from, quadrant,
                                  out);
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
gridpath::QuadrantScan* gridpath::quadrant_scan() { return GRIDPATH_VECTORIZED(scan_quadrant); }

gridpath::MarkedQuadrantScan* gridpath::marked_quadrant_scan() {
  return GRIDPATH_VECTORIZED(scan_marked_quadrant);
}
#endif
