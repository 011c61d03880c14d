#include "algorithms/hub/cells/bypass.hpp"

#include <algorithm>

namespace gridpath::cell_hub {
namespace {

/// Rows are padded to a multiple of this, which the compiler turns into vector code.
constexpr std::size_t row_block = 4;

}  // namespace

void Bypass::survey(Node middle) {
  links_ = network_->links[middle];
  stride_ = (links_.size() + row_block - 1) / row_block * row_block;
  gather_ring(middle);
  pass_ring();
  pass_neighbours();
  drop_needless_links();
  for (const Node node : ring_) {
    slots_[node] = 0;
  }
}

void Bypass::gather_ring(Node middle) {
  std::size_t most = links_.size();
  ring_.clear();
  for (const Link& link : links_) {
    ring_.push_back(link.head);
    slots_[link.head] = static_cast<std::uint32_t>(ring_.size());
    most += network_->links[link.head].size();
  }
  last_legs_.resize(std::max(last_legs_.size(), most * stride_));
  std::fill_n(last_legs_.begin(), links_.size() * stride_, wall);
  for (std::size_t column = 0; column < links_.size(); ++column) {
    last_legs_[(column * stride_) + column] = 0;
    for (const Link& link : network_->links[links_[column].head]) {
      std::uint32_t& slot = slots_[link.head];
      if (slot == 0) {
        if (link.head <= middle && (link.head == middle || (*leaving_)[link.head] != 0)) {
          continue;
        }
        std::fill_n(&last_legs_[ring_.size() * stride_], stride_, wall);
        ring_.push_back(link.head);
        slot = static_cast<std::uint32_t>(ring_.size());
      }
      last_legs_[((slot - 1) * stride_) + column] = link.costs[inward];
    }
  }
}

void Bypass::lower_row(std::size_t row, double first_leg, const double* onward) {
  double* const costs = &between_[row * stride_];
  for (std::size_t first = 0; first < stride_; first += row_block) {
    std::array<double, row_block> block{};
    for (std::size_t lane = 0; lane < row_block; ++lane) {
      block[lane] = std::min(first_leg + onward[first + lane], costs[first + lane]);
    }
    std::ranges::copy(block, costs + first);
  }
}

void Bypass::pass_ring() {
  between_.assign(last_legs_.data(), last_legs_.data() + (links_.size() * stride_));
  for (std::size_t row = 0; row < links_.size(); ++row) {
    for (const Link& link : network_->links[links_[row].head]) {
      if (const std::size_t slot = slots_[link.head]; slot > links_.size()) {
        lower_row(row, link.costs[outward], &last_legs_[(slot - 1) * stride_]);
      }
    }
  }
}

/// Floyd and Warshall's algorithm.
void Bypass::pass_neighbours() {
  for (std::size_t passed = 0; passed < links_.size(); ++passed) {
    for (std::size_t row = 0; row < links_.size(); ++row) {
      lower_row(row, between_[(row * stride_) + passed], &between_[passed * stride_]);
    }
  }
}

/// Only cheaper links may stand in, so no two can stand in for each other.
void Bypass::drop_needless_links() {
  for (std::size_t one = 0; one < links_.size(); ++one) {
    for (std::size_t other = 0; other < links_.size(); ++other) {
      const std::array onward{between_[(other * stride_) + one], between_[(one * stride_) + other]};
      for (const Side side : {outward, inward}) {
        double& cost = links_[one].costs[side];
        const double first_leg = links_[other].costs[side];
        const double rest = onward[side % network_->sides];
        cost =
            first_leg < cost && rest < cost && is_no_dearer(first_leg + rest, cost) ? wall : cost;
      }
    }
  }
}

}  // namespace gridpath::cell_hub
