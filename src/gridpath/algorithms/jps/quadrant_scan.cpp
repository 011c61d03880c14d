#include "gridpath/algorithms/jps/quadrant_scan.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gridpath/algorithms/jps/quadrant_scan.cpp"
#include "gridpath/support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

using Word = StopMap::Word;
constexpr hn::CappedTag<Word, StopMap::most_lanes> word_tag;
constexpr int lanes = hn::MaxLanes(word_tag);
using Words = hn::Vec<decltype(word_tag)>;
using Lanes = hn::Mask<decltype(word_tag)>;

HWY_INLINE unsigned bits_of(Lanes mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(word_tag, mask, bytes.data());
  return bytes[0];
}

HWY_INLINE std::array<Word, lanes> to_array(Words words) {
  std::array<Word, lanes> array;
  hn::StoreU(words, word_tag, array.data());
  return array;
}

HWY_INLINE Lanes is_zero(Words words) { return hn::Eq(words, hn::Zero(word_tag)); }

/// Read as integers, points are added and multiplied in one go.
constexpr int as_integer(Point point) { return point.x + (point.y * 0x10000); }

HWY_INLINE PackedPoint as_point(int integer) { return std::bit_cast<PackedPoint>(integer); }

/// Parallel scans from successive cells of a diagonal, one in each lane. On the diagonal's left
/// their lines rise from cell to cell, and on its right they fall.
template <int LineStep>
class Rays {
 public:
  HWY_INLINE Rays(const StopMap& stops, StopMap::Spot spot)
      : word_(stops.word_of(spot)), stride_(stops.word_stride()) {
    first_bit_ = spot.along & (StopMap::half_word - 1);
    own_bits_ = hn::Shl(hn::Set(word_tag, Word{1} << first_bit_), hn::Iota(word_tag, 0));
    walls_ = load(0);
  }

  [[nodiscard]] HWY_INLINE Lanes start_in_walls() const { return hn::TestBit(walls_, own_bits_); }
  [[nodiscard]] HWY_INLINE Lanes face_walls() const {
    return hn::TestBit(walls_, hn::Add(own_bits_, own_bits_));
  }

  /// Appends the jump points that the `running` scans find.
  HWY_INLINE Jump* finish(Lanes running, int first_cell, int sideways, int forward,
                          Direction direction, Jump* out) {
    const Words ahead = hn::Sub(hn::Zero(word_tag), hn::Add(own_bits_, own_bits_));
    Words walls = hn::And(walls_, ahead);
    Words left = load(-1);
    Words right = load(1);
    Words left_ends = hn::And(hn::AndNot(left, hn::Add(left, left)), ahead);
    Words right_ends = hn::And(hn::AndNot(right, hn::Add(right, right)), ahead);
    for (int distance = -first_bit_;; distance += BitMatrix::word_bits) {
      const Words stops = hn::Or(walls, hn::Or(left_ends, right_ends));
      const Words hits = hn::AndNot(walls, hn::And(stops, hn::Sub(hn::Zero(word_tag), stops)));
      const Words bends = hn::Or(hn::IfThenZeroElse(is_zero(hn::And(hits, left_ends)),
                                                    hn::Set(word_tag, 1U << turned(direction, 3))),
                                 hn::IfThenZeroElse(is_zero(hn::And(hits, right_ends)),
                                                    hn::Set(word_tag, 1U << direction)));
      const auto hit_words = to_array(hits);
      const auto notes = to_array(bends);
      for (unsigned rest = bits_of(hn::AndNot(is_zero(hits), running)); rest != 0;
           rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        const int steps = distance + std::countr_zero(hit_words[lane]);
        *out++ = {as_point(first_cell + (sideways * lane) + (forward * steps)),
                  static_cast<std::uint32_t>(notes[lane])};
      }
      running = hn::And(running, is_zero(stops));
      if (hn::AllFalse(word_tag, running)) {
        return out;
      }
      word_ += stride_;
      walls = load(0);
      left_ends = move_on(left, -1);
      right_ends = move_on(right, 1);
    }
  }

 private:
  /// The words of the scans' own lines, or of those to one side.
  [[nodiscard]] HWY_INLINE Words load(int side) const {
    if constexpr (LineStep > 0) {
      return hn::LoadU(word_tag, word_ + side);
    } else {
      return hn::Reverse(word_tag, hn::LoadU(word_tag, word_ + side + 1 - lanes));
    }
  }

  /// Replaces a side's walls with the next word's, and returns the free cells that follow one.
  HWY_INLINE Words move_on(Words& walls, int side) const {
    const Words carried = hn::ShiftRight<63>(walls);
    walls = load(side);
    return hn::AndNot(walls, hn::Or(hn::Add(walls, walls), carried));
  }

  const Word* word_;
  std::size_t stride_;
  int first_bit_;
  Words own_bits_;
  Words walls_;
};

const Jump* scan_quadrant(const StopMaps& stops, Point from, Quadrant quadrant, Jump* out) {
  const Direction right_direction = turned(quadrant, 1);
  const int to_left = as_integer(step(quadrant));
  const int to_right = as_integer(step(right_direction));
  StopMap::Spot left_spot = stops[quadrant].spot_of(from);
  StopMap::Spot right_spot = stops[right_direction].spot_of(from);
  for (int at = as_integer(from);; at += (to_left + to_right) * lanes) {
    Rays<1> left(stops[quadrant], left_spot);
    Rays<-1> right(stops[right_direction], right_spot);
    // The diagonal ends before a wall, or after a cell with a wall on either side ahead.
    const unsigned cut = bits_of(left.start_in_walls()) |
                         (bits_of(hn::Or(left.face_walls(), right.face_walls())) << 1);
    const int cells = std::countr_zero(cut | (1U << lanes));
    const Lanes running = hn::FirstN(word_tag, cells);
    out = left.finish(running, at, to_right, to_left, quadrant, out);
    out = right.finish(running, at, to_left, to_right, right_direction, out);
    if (cut != 0) {
      *out = {as_point(at + ((to_left + to_right) * (cells - 1))), Jump::last};
      return out;
    }
    left_spot = {left_spot.line + lanes, left_spot.along + lanes};
    right_spot = {right_spot.line - lanes, right_spot.along + lanes};
  }
}

}  // namespace gridpath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
gridpath::QuadrantScan* gridpath::quadrant_scan() { return GRIDPATH_VECTORIZED(scan_quadrant); }
#endif
