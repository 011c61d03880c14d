#include "multiagent/mapf/refiner.hpp"

#include <algorithm>
#include <mutex>

#include "multiagent/mapf/gap_search.hpp"
#include "multiagent/mapf/neighbourhoods.hpp"

namespace gridpath::crowds {
namespace {

/// The solution that the threads share. Each works on a copy, and hands in what still fits.
struct Ledger {
  std::mutex mutex;
  std::vector<Walk>* walks;
  /// For each thread, the agents whose walks others have changed.
  std::vector<std::vector<Agent>> news;
};

class Refiner {
 public:
  Refiner(const Instance& instance, const Distances& steps, Ledger& ledger, std::size_t thread,
          std::uint64_t seed)
      : instance_(&instance),
        steps_(&steps),
        ledger_(&ledger),
        thread_(thread),
        dice_(seed),
        bookings_(instance.roads),
        search_(instance, steps, bookings_, dice_),
        neighbourhoods_(instance, steps, walks_, bookings_, dice_) {
    std::unique_lock lock(ledger.mutex);
    walks_ = *ledger.walks;
    lock.unlock();
    for (Agent agent = 0; agent < walks_.size(); ++agent) {
      bookings_.book(agent, walks_[agent]);
    }
  }

  void run(Effort& effort) {
    constexpr std::uint64_t work_of_a_pick = 20;
    for (group_ = neighbourhoods_.pick(); !group_.empty() && !effort.is_spent();
         group_ = neighbourhoods_.pick()) {
      const int gain = replan();
      const std::uint64_t work = search_.take_expanded() +
                                 (walks_[group_.front()].size() * group_.size() / 2) +
                                 work_of_a_pick;
      effort.spend(work);
      neighbourhoods_.note_outcome(gain, work);
    }
  }

 private:
  /// Returns the ticks that it has gained.
  int replan() {
    int slack = 0;
    for (const Agent agent : group_) {
      slack += neighbourhoods_.delay_of(agent);
      bookings_.cancel(walks_[agent]);
    }
    drafts_.resize(std::max(drafts_.size(), group_.size()));
    for (std::size_t place = 0; place < group_.size(); ++place) {
      const int alone = steps_->from_start(group_[place]);
      if (!search_.find(group_[place], alone + slack - least_delay(group_.subspan(place + 1)),
                        drafts_[place])) {
        cancel_drafts(place);
        book_group(false);
        return 0;
      }
      slack -= static_cast<int>(drafts_[place].size()) - 1 - alone;
      bookings_.book(group_[place], drafts_[place]);
    }
    return hand_in() ? slack : 0;
  }

  /// None can stay on its goal before the last of the others has passed it.
  [[nodiscard]] int least_delay(std::span<const Agent> agents) const {
    int delay = 0;
    for (const Agent agent : agents) {
      const std::span stays = bookings_.on(instance_->goals[agent]);
      delay += stays.empty() ? 0 : std::max(0, stays.back().last + 1 - steps_->from_start(agent));
    }
    return delay;
  }

  void cancel_drafts(std::size_t count) {
    for (const Walk& draft : std::span(drafts_).first(count)) {
      bookings_.cancel(draft);
    }
  }

  void book_group(bool takes_drafts) {
    for (std::size_t place = 0; place < group_.size(); ++place) {
      bookings_.book(group_[place], takes_drafts ? drafts_[place] : walks_[group_[place]]);
    }
  }

  bool hand_in() {
    const std::scoped_lock lock(ledger_->mutex);
    if (std::vector<Agent>& news = ledger_->news[thread_]; !news.empty() && !fit_in(news)) {
      return false;
    }
    for (std::size_t place = 0; place < group_.size(); ++place) {
      if (const Agent agent = group_[place]; walks_[agent] != drafts_[place]) {
        walks_[agent].swap(drafts_[place]);
        publish(agent);
      }
    }
    return true;
  }

  void publish(Agent agent) {
    (*ledger_->walks)[agent] = walks_[agent];
    for (std::size_t thread = 0; thread < ledger_->news.size(); ++thread) {
      if (thread != thread_ && std::ranges::count(ledger_->news[thread], agent) == 0) {
        ledger_->news[thread].push_back(agent);
      }
    }
  }

  /// Takes over the others' changes, and books the drafts again if they still fit.
  bool fit_in(std::vector<Agent>& news) {
    const auto is_in_group = [&](Agent agent) { return std::ranges::count(group_, agent) > 0; };
    cancel_drafts(group_.size());
    for (const Agent agent : news) {
      if (!is_in_group(agent)) {
        bookings_.cancel(walks_[agent]);
      }
      walks_[agent] = (*ledger_->walks)[agent];
    }
    const bool is_untouched = std::erase_if(news, is_in_group) == 0;
    for (const Agent agent : news) {
      bookings_.book(agent, walks_[agent]);
    }
    news.clear();
    const bool fits = is_untouched && std::ranges::all_of(std::span(drafts_).first(group_.size()),
                                                          [this](const Walk& draft) {
                                                            return bookings_.has_room_for(draft);
                                                          });
    book_group(fits);
    return fits;
  }

  const Instance* instance_;
  const Distances* steps_;
  Ledger* ledger_;
  std::size_t thread_;
  Dice dice_;
  std::vector<Walk> walks_;
  Bookings bookings_;
  GapSearch search_;
  Neighbourhoods neighbourhoods_;
  std::span<const Agent> group_;
  std::vector<Walk> drafts_;
};

}  // namespace

void refine(const Instance& instance, const Distances& steps, std::vector<Walk>& walks,
            std::uint64_t seed, const Job& job, Effort& effort) {
  Ledger ledger{.walks = &walks, .news = std::vector<std::vector<Agent>>(job.worker_count())};
  job.share_out(job.worker_count(), [&](std::size_t thread, std::size_t) {
    if (!effort.is_spent()) {
      Refiner(instance, steps, ledger, thread, seed + thread).run(effort);
    }
  });
}

}  // namespace gridpath::crowds
