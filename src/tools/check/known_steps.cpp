#include "check/known_steps.hpp"

#include "check/path_runs.hpp"

namespace gridpath {
namespace {

/// True if each step between squares costs its length, and is as legal backwards as forwards.
bool has_plain_steps(const StepRules& rules) {
  const Rules all = rules.rules();
  return !rules.grid().has_costs() && all == Rules{.moves = all.moves,
                                                   .corners = all.corners,
                                                   .unit_size = all.unit_size,
                                                   .diagonal_cost = all.diagonal_cost,
                                                   .radius = all.radius};
}

/// Returns the number of the bit for the step from `from`, which goes east or down.
std::size_t bit_of_step(Extent map, Point from, Point way) {
  // A line is named by the column in which it would meet the top row, if the map's sides met.
  const auto line = static_cast<unsigned>(from.x - (way.x * from.y) + (map.width * max_side)) %
                    static_cast<unsigned>(map.width);
  const std::size_t down = (static_cast<std::size_t>(way.x + 2) * map.cell_count()) +
                           (std::size_t{line} * map.height) + from.y;
  const auto goes_down =
      static_cast<std::size_t>(way.y);  // A branch here would often be mispredicted.
  return (goes_down * down) + ((1 - goes_down) * map.index_of(from));
}

/// True if `count` bits from bit `first` on are set.
bool are_all_set(const std::uint64_t* words, std::size_t first, std::size_t count) {
  std::uint64_t missing = 0;
  for (const std::size_t end = first + count; first < end; first += 56) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const std::byte*>(words) + (first / 8), sizeof bits);
    missing |= (~bits >> (first % 8)) << (64 - std::min<std::size_t>(end - first, 56));
  }
  return missing == 0;
}

}  // namespace

KnownSteps::KnownSteps(const StepRules& rules)
    : rules_(rules),
      map_(rules.grid().extent()),
      bits_(has_plain_steps(rules) ? (4 * map_.cell_count() / 64) + 2 : 0) {}

bool KnownSteps::allows_line(Point from, Point way, int count) {
  const int turn = static_cast<int>((2 * way.y) + way.x < 0);
  const std::size_t first =
      bit_of_step(map_, from + (way * (count * turn)), way * (1 - (2 * turn)));
  if (are_all_set(bits_.data(), first, count)) {
    return true;
  }
  for (int step = 0; step < count; ++step) {
    if (!rules_.allows(from + (way * step), from + (way * (step + 1)))) {
      return false;
    }
  }
  for (std::size_t bit = first; bit < first + count; ++bit) {
    bits_[bit / 64] |= std::uint64_t{1} << (bit % 64);
  }
  return true;
}

bool KnownSteps::confirms(Query query, const ReportedResult& reported, PathView path,
                          PathForm form) {
  bool is_legal = bits_.size() > 0 && reported.status == Status::found && !is_of_segments(form) &&
                  !path.empty() && path.front() == query.start && path.back() == query.goal &&
                  rules_.fits(query.start);
  if (!is_legal) {
    return false;
  }
  std::size_t steps = 0;
  std::size_t diagonals = 0;
  run_ends_.assign(path.first(1));
  for_each_run(path, [&](std::size_t first, std::size_t last) {
    const Point move = Point(path[first + 1]) - path[first];
    const Point way = sign(move);
    const int length = form == PathForm::cells ? 1 : longer_side(move);
    const std::size_t count = length * (last - first);
    is_legal = is_legal && way != Point{} && move == way * length && count < max_side &&
               map_.contains(Point(path[first]) + (way * static_cast<int>(count))) &&
               allows_line(path[first], way, static_cast<int>(count));
    run_ends_.push_back(path[last]);
    steps += count;
    diagonals += count * static_cast<std::size_t>(way.x & way.y & 1);
  });
  const double cost = static_cast<double>(steps - diagonals) +
                      (static_cast<double>(diagonals) * rules_.rules().diagonal_cost);
  return is_legal && steps == reported.steps &&
         std::abs(reported.cost - cost) <= cost_rounding * cost;
}

}  // namespace gridpath
