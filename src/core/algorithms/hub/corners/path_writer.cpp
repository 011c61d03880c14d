#include "algorithms/hub/corners/path_writer.hpp"

#include <bit>

#include "algorithms/hub/corners/tables.hpp"
#include "algorithms/jps/jump.hpp"
#include "support/platform.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/hub/corners/path_writer.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::hub::corners::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

constexpr hn::CappedTag<std::uint32_t, Tables::arc_path_padding> word_tag;

/// This joins pieces of a path into a list of turning points. A joint at which the heading does not
/// change is overwritten.
class TurnWriter {
 public:
  TurnWriter(const std::uint32_t* words, Path& turns, Point start) : words_(words), turns_(&turns) {
    turns.make_room(1)[0] = pack(start);
  }

  void add_leg(Point from, Point to) {
    const bool moves = from != to;
    const Direction direction = direction_of(to - from);
    size_ -= static_cast<std::size_t>(!moves || direction == heading_);
    turns_->make_room(size_ + 1)[size_] = pack(to);
    ++size_;
    heading_ = moves ? unsigned{direction} : heading_;
  }

  void add_forward(std::uint32_t place) {
    const std::uint32_t* const arc_path = words_ + place;
    if (*arc_path == 0) [[unlikely]] {
      add_split(arc_path[1], arc_path[2]);
      return;
    }
    const auto header = std::bit_cast<ArcPathHeader>(*arc_path);
    std::uint32_t* const out = extend(header.first_direction, header.legs, header.last_direction);
    for (std::size_t done = 0; done < header.legs; done += hn::Lanes(word_tag)) {
      hn::StoreU(hn::LoadU(word_tag, arc_path + 2 + done), word_tag, out + done);
    }
  }

  void add_backward(std::uint32_t place) {
    const std::uint32_t* const arc_path = words_ + place;
    if (*arc_path == 0) [[unlikely]] {
      add_split(arc_path[2], arc_path[1]);
      return;
    }
    const auto header = std::bit_cast<ArcPathHeader>(*arc_path);
    std::uint32_t* const out =
        extend(opposite(static_cast<Direction>(header.last_direction)), header.legs,
               opposite(static_cast<Direction>(header.first_direction)));
    const std::uint32_t* const last = arc_path + 1 + header.legs - hn::Lanes(word_tag);
    for (std::size_t done = 0; done < header.legs; done += hn::Lanes(word_tag)) {
      hn::StoreU(hn::Reverse(word_tag, hn::LoadU(word_tag, last - done)), word_tag, out + done);
    }
  }

  void finish() { turns_->set_size(size_); }

 private:
  GRIDPATH_NOINLINE void add_split(std::uint32_t down, std::uint32_t up) {
    prefetch(words_ + up);
    add_backward(down);
    add_forward(up);
  }

  std::uint32_t* extend(unsigned first_direction, std::size_t legs, unsigned last_direction) {
    const std::size_t first = size_ - static_cast<std::size_t>(first_direction == heading_);
    size_ = first + legs;
    heading_ = last_direction;
    return reinterpret_cast<std::uint32_t*>(turns_->make_room(size_ + hn::Lanes(word_tag)) + first);
  }

  const std::uint32_t* words_;
  Path* turns_;
  std::size_t size_ = 1;
  /// This is the direction of the last step written. Before the first, it matches no direction.
  unsigned heading_ = unit_steps.size();
};

void write_path(const std::uint32_t* arc_path_words, const std::array<HalfPath, 2>& halves,
                Path& turns) {
  const auto& [out, back] = halves;
  TurnWriter writer(arc_path_words, turns, out.end);
  const Point first_bend = bend_between(out.end, out.jump_point);
  writer.add_leg(out.end, first_bend);
  writer.add_leg(first_bend, out.jump_point);
  for (const std::uint32_t arc_path : out.arc_paths) {
    writer.add_forward(arc_path);
  }
  for (std::size_t index = back.arc_paths.size(); index > 0; --index) {
    writer.add_backward(back.arc_paths[index - 1]);
  }
  const Point last_bend = bend_between(back.end, back.jump_point);
  writer.add_leg(back.jump_point, last_bend);
  writer.add_leg(last_bend, back.end);
  writer.finish();
}

}  // namespace gridpath::hub::corners::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridpath::hub::corners {

void write_path(const std::uint32_t* arc_path_words, const std::array<HalfPath, 2>& halves,
                Path& turns) {
  GRIDPATH_VECTORIZED(write_path)(arc_path_words, halves, turns);
}

}  // namespace gridpath::hub::corners
#endif
