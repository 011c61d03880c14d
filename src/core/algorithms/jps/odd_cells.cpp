#include "algorithms/jps/odd_cells.hpp"

#include <algorithm>
#include <bit>

#include "support/sort.hpp"

namespace gridpath {
namespace {

/// Calls `visit(y, index)` for each word of a `BitMatrix` that holds a cell of `area`.
template <class Visit>
void for_each_word(Area area, Visit visit) {
  for (int y = area.first.y; y < area.end.y; ++y) {
    for (int index = area.first.x / BitMatrix::word_bits; index * BitMatrix::word_bits < area.end.x;
         ++index) {
      visit(y, index);
    }
  }
}

/// Returns `area` widened to whole words of a `BitMatrix`.
Area in_whole_words(Area area) {
  constexpr int last_bit = BitMatrix::word_bits - 1;
  return {{area.first.x & ~last_bit, area.first.y},
          {(area.end.x + last_bit) & ~last_bit, area.end.y}};
}

/// Calls `visit` with the cell of each bit that is set in `word`, which is word `index` of row `y`.
template <class Visit>
void for_each_cell_in_word(BitMatrix::Word word, int y, int index, const Visit& visit) {
  for (BitMatrix::Word rest = word; rest != 0; rest &= rest - 1) {
    visit(Point{(index * BitMatrix::word_bits) + std::countr_zero(rest), y});
  }
}

/// Returns the cost that over half of the open cells have, by the majority vote of Boyer and Moore.
/// If there is no such cost, it returns any.
double majority_cost(const BitMatrix& open, const CellCosts& costs) {
  double leader = 1;
  std::ptrdiff_t lead = 0;
  for_each_word(whole(open.extent()), [&](int y, int index) {
    for_each_cell_in_word(open.row(y)[index], y, index, [&](Point cell) {
      const double cost = costs[open.extent().index_of(cell)];
      leader = lead == 0 ? cost : leader;
      lead += cost == leader ? 1 : -1;
    });
  });
  return leader;
}

/// Returns a word in which each set bit has spread to its eight neighbours. `word_at(y, index)`
/// gives the words of a `BitMatrix` whose rows have `words` words.
template <class WordAt>
BitMatrix::Word dilated_word(int y, std::size_t index, std::size_t words, WordAt word_at) {
  const auto three_rows = [&](std::size_t at) {
    return at < words ? word_at(y - 1, at) | word_at(y, at) | word_at(y + 1, at) : 0;
  };
  const BitMatrix::Word here = three_rows(index);
  return here | (here << 1) | (here >> 1) | (three_rows(index - 1) >> 63) |
         (three_rows(index + 1) << 63);
}

}  // namespace

void OddCells::CellSet::set_word(int y, int index, BitMatrix::Word word) {
  count += std::popcount(word);
  count -= std::popcount(bits.row(y)[index]);
  bits.row(y)[index] = word;
}

OddCells::OddCells(const BitMatrix& open, const CellCosts& costs)
    : map_open_(&open),
      costs_(&costs),
      open_(open.extent()),
      odd_(open.extent()),
      cheap_(open.extent()),
      uniform_(open.extent()) {
  cheap_list_.reserve(most_listed);
  read_whole_map();
}

/// At about these shares, jumps among scattered cheap cells are still four times as fast as A*.
bool OddCells::are_few() const {
  return odd_.count <= open_.count / 8 && open_.count - uniform_.count <= 1024 + (open_.count / 16);
}

void OddCells::for_each_near_obstacle(const std::function<void(Point)>& visit) const {
  const auto obstacles = [this](int y, std::size_t index) {
    return odd_.bits.row(y)[index] | ~open_.bits.row(y)[index];
  };
  for_each_word(whole(open_.bits.extent()), [&](int y, int index) {
    const BitMatrix::Word near = dilated_word(y, index, open_.bits.words_per_row(), obstacles);
    for_each_cell_in_word(open_.bits.row(y)[index] & near, y, index, visit);
  });
}

Area OddCells::update(Area changed) {
  const Area altered = read(changed);
  changes_to_recount_ -= std::min(changes_to_recount_, changed.extent().cell_count());
  if (changes_to_recount_ > 0 || odd_.count <= open_.count / 2) {
    return altered;
  }
  const double before = usual_cost_;
  read_whole_map();
  return usual_cost_ == before ? altered : whole(open_.bits.extent());
}

/// Afterwards each cost but the usual one is missing from at least half of the open cells. Changes
/// to a quarter of them cannot bring that down to the eighth that `are_few` allows.
void OddCells::read_whole_map() {
  usual_cost_ = majority_cost(*map_open_, *costs_);
  read(whole(open_.bits.extent()));
  changes_to_recount_ = open_.count / 4;
}

Area OddCells::read(Area area) {
  const Extent extent = open_.bits.extent();
  const bool was_listed = cheap_.count <= most_listed;
  for_each_word(area, [this](int y, int index) { read_word(y, index); });
  const Area around = area.grown(1, 1, extent);
  const auto odd = [this](int y, std::size_t index) { return odd_.bits.row(y)[index]; };
  for_each_word(around, [&](int y, int index) {
    const BitMatrix::Word near = dilated_word(y, index, odd_.bits.words_per_row(), odd);
    uniform_.set_word(y, index, open_.bits.row(y)[index] & ~near);
  });
  list_cheap_cells(in_whole_words(was_listed ? area : whole(extent)));
  return around;
}

void OddCells::read_word(int y, int index) {
  BitMatrix::Word odd = 0;
  BitMatrix::Word cheap = 0;
  for_each_cell_in_word(map_open_->row(y)[index], y, index, [&](Point cell) {
    const double cost = (*costs_)[map_open_->extent().index_of(cell)];
    const int bit = cell.x % BitMatrix::word_bits;
    odd |= static_cast<BitMatrix::Word>(cost != usual_cost_) << bit;
    cheap |= static_cast<BitMatrix::Word>(cost < usual_cost_) << bit;
  });
  open_.set_word(y, index, map_open_->row(y)[index]);
  odd_.set_word(y, index, odd);
  cheap_.set_word(y, index, cheap);
}

void OddCells::list_cheap_cells(Area area) {
  if (cheap_.count > most_listed) {
    cheap_list_.clear();
    return;
  }
  std::erase_if(cheap_list_, [&](Point cell) { return area.contains(cell); });
  for_each_word(area, [&](int y, int index) {
    for_each_cell_in_word(cheap_.bits.row(y)[index], y, index,
                          [&](Point cell) { cheap_list_.push_back(cell); });
  });
  sort_range(cheap_list_, {}, [this](Point cell) { return map_open_->extent().index_of(cell); });
}

}  // namespace gridpath
