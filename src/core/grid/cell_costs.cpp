#include "grid/cell_costs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <utility>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

constexpr std::size_t most_classes = 256;
constexpr int guess_bits = 11;

bool is_plain(double cost) { return cost == 1 || cost == wall; }

std::array<bool, most_classes> which_occur(std::span<const std::uint8_t> classes) {
  std::array<bool, most_classes> occurs{};
  for (const std::uint8_t terrain : classes) {
    occurs[terrain] = true;
  }
  return occurs;
}

}  // namespace

void require_valid_cost(double cost) {
  if (!is_valid_cost(cost)) {
    throw Error(concat("a cell's cost lies between ", min_cell_cost, " and ", max_cell_cost,
                       ", not ", cost,
                       cost <= 0 ? "; a cell that cannot be entered costs `wall`" : ""));
  }
}

void require_crowd_cost(double cost) {
  require_valid_cost(cost);
  if (cost < min_fixed_point_cost || (cost > max_fixed_point_cost && cost != wall)) {
    throw Error(concat("in a crowd, a cell's cost lies between ", min_fixed_point_cost, " and ",
                       max_fixed_point_cost, ", not ", cost),
                ErrorKind::unsupported);
  }
}

CellCosts::CellCosts(std::vector<std::uint8_t> classes, std::span<const double> cost_of_class)
    : own_(std::move(classes)) {
  take_table(cost_of_class);
  const auto [cheapest, dearest] = range();
  vary_ = cheapest != 1 || dearest != 1;  // The table may have classes that the map lacks.
}

CellCosts CellCosts::borrowing(std::span<const std::uint8_t> classes,
                               std::span<const double> cost_of_class) {
  CellCosts costs;
  costs.borrowed_ = classes;
  costs.take_table(cost_of_class);
  return costs;
}

CellCosts CellCosts::borrowed_copy() const {
  CellCosts copy = *this;
  copy.own_ = std::vector<std::uint8_t>();
  copy.borrowed_ = classes();
  return copy;
}

void CellCosts::take_table(std::span<const double> cost_of_class) {
  std::uint8_t highest = 0;
  for (const std::uint8_t terrain : classes()) {
    highest = std::max(highest, terrain);
  }
  if (highest >= cost_of_class.size() || cost_of_class.size() > most_classes) {
    throw Error(concat("the map has the class ", highest, ", so it needs from ", highest + 1,
                       " to ", most_classes, " costs, not ", cost_of_class.size()));
  }
  std::ranges::for_each(cost_of_class, require_valid_cost);
  cost_of_class_.assign(cost_of_class.begin(), cost_of_class.end());
  vary_ = !std::ranges::all_of(cost_of_class, is_plain);
}

bool CellCosts::are_flags() const {
  return !vary_ && cost_of_class_.size() == 2 && cost_of_class_[0] == wall &&
         cost_of_class_[1] == 1;
}

void CellCosts::append(std::span<const double> costs, void (*check)(double)) {
  if (!doubles_.empty()) {
    for (const double cost : costs) {
      is_valid_cost(cost) ? void() : check(cost);
    }
    std::vector<double>& all = own_doubles();
    all.insert(all.end(), costs.begin(), costs.end());
    doubles_ = all;
    return;
  }
  auto cell = static_cast<CellIndex>(own_.size());
  own_.resize(cell + costs.size());
  // This tests for only walls and costs of 1 by counting, as branches mispredict on cluttered maps.
  if (are_flags() &&
      std::ranges::count(costs, 1.0) + std::ranges::count(costs, wall) == std::ssize(costs)) {
    std::ranges::transform(costs, &own_[cell], [](double cost) { return cost < wall; });
    return;
  }
  for (const double cost : costs) {
    check(cost);
    set(cell++, cost);
  }
}

void CellCosts::own_classes() {
  if (!borrowed_.empty()) {
    own_.assign(borrowed_.begin(), borrowed_.end());
    borrowed_ = {};
  }
}

void CellCosts::set(CellIndex cell, double cost) {
  vary_ = vary_ || !is_plain(cost);
  own_classes();
  if (doubles_.empty()) {
    if (const std::size_t terrain = class_for(cost); terrain < most_classes) {
      own_[cell] = static_cast<std::uint8_t>(terrain);
      return;
    }
    shared_doubles_ = std::make_shared<std::vector<double>>();
    shared_doubles_->reserve(own_.capacity());
    std::ranges::transform(std::exchange(own_, {}), std::back_inserter(*shared_doubles_),
                           [this](std::uint8_t terrain) { return cost_of_class_[terrain]; });
  }
  own_doubles()[cell] = cost;
}

std::vector<double>& CellCosts::own_doubles() {
  if (shared_doubles_.use_count() > 1) {
    shared_doubles_ = std::make_shared<std::vector<double>>(*shared_doubles_);
  }
  doubles_ = *shared_doubles_;
  return *shared_doubles_;
}

/// Returns the class with this cost, which it adds if need be, or `most_classes` if none is free.
std::size_t CellCosts::class_for(double cost) {
  guesses_.resize(1 << guess_bits);
  std::uint8_t& guess =
      guesses_[(std::bit_cast<std::uint64_t>(cost) * 0x9e3779b97f4a7c15) >> (64 - guess_bits)];
  if (cost_of_class_[guess] == cost) {
    return guess;
  }
  const std::size_t terrain = std::ranges::find(cost_of_class_, cost) - cost_of_class_.begin();
  if (terrain == cost_of_class_.size() && terrain < most_classes) {
    cost_of_class_.push_back(cost);
  }
  guess = static_cast<std::uint8_t>(terrain);
  return terrain;
}

CellCosts::Range CellCosts::range() const {
  Range range{wall, 0};
  const auto include = [&range](double cost) {
    range = {std::min(range.cheapest, cost), std::max(range.dearest, cost < wall ? cost : 0)};
  };
  std::ranges::for_each(doubles_, include);
  const std::array occurs = which_occur(vary_ ? classes() : std::span<const std::uint8_t>());
  for (std::size_t terrain = 0; terrain < cost_of_class_.size(); ++terrain) {
    include(occurs[terrain] ? cost_of_class_[terrain] : wall);
  }
  range = range.cheapest < wall ? range : Range{1, 1};
  return {std::min(range.cheapest, least_expected_), range.dearest};
}

std::vector<std::uint8_t> CellCosts::free_flags() const {
  if (are_flags()) {
    return {classes().begin(), classes().end()};
  }
  std::vector<std::uint8_t> flags(classes().size() + doubles_.size());
  for (CellIndex cell = 0; cell < flags.size(); ++cell) {
    flags[cell] = (*this)[cell] < wall ? 1 : 0;
  }
  return flags;
}

}  // namespace gridpath
