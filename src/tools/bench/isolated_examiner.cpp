#include "bench/isolated_examiner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <new>
#include <utility>
#include <vector>

#include "bench/child_process.hpp"
#include "gridpath/error.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

constexpr std::size_t rows_per_turn = 4096;
constexpr Nanoseconds suspiciously_long = 10'000'000'000;

/// Text in shared memory.
template <std::size_t Size>
struct Note {
  std::array<char, Size> letters;

  void write(std::string_view text) { letters[text.copy(letters.data(), Size - 1)] = '\0'; }
  [[nodiscard]] Fault read() const {
    const std::string text(letters.begin(), std::ranges::find(letters, '\0'));
    return text.empty() ? Fault() : text;
  }
};

/// What the two processes share. The child writes the answers, and the parent the rest.
struct Desk {
  struct Answer {
    /// 0 until it is asked.
    std::atomic<Nanoseconds> began;
    std::atomic<bool> is_done;
    Trial trial;
    Note<200> fault;
  };

  std::size_t count = 0;
  bool is_first_pass = true;
  std::array<ScenarioRow, rows_per_turn> rows;
  std::array<Answer, rows_per_turn> answers;
  Preparation preparation;
  LostTime lost;
  /// What was thrown.
  Note<1000> error;
};

void serve(const Examination& examination, Desk& desk, const ChildProcess::Yield& yield) try {
  const std::unique_ptr<Examiner> examiner = make_examiner(examination, {});
  desk.preparation = examiner->preparation();
  const auto on_start = [&](std::size_t row) {
    desk.answers[row].began.store(steady_now(), std::memory_order_relaxed);
  };
  const auto on_trial = [&](std::size_t row, const Trial& trial, const Fault& fault) {
    desk.answers[row].trial = trial;
    desk.answers[row].fault.write(fault.value_or(""));
    desk.answers[row].is_done.store(true, std::memory_order_release);
  };
  while (yield()) {
    desk.lost = examiner->run(
        {std::span(desk.rows).first(desk.count), desk.is_first_pass, on_start, on_trial});
  }
} catch (const Error& error) {
  desk.error.write(error.what());
}

class IsolatedExaminer final : public Examiner {
 public:
  IsolatedExaminer(const Examination& examination, std::function<void(std::string_view)> on_warning)
      : examination_(examination), on_warning_(std::move(on_warning)) {
    start_child();
    preparation_ = desk_->preparation;
  }

  [[nodiscard]] Preparation preparation() const override { return preparation_; }

  LostTime run(const Pass& pass) override {
    if (pass.is_first) {
      fatal_rows_.clear();
    }
    lost_ = {};
    for (std::size_t first = 0; first < pass.rows.size(); first += rows_per_turn) {
      Rows rows;
      for (std::size_t row = first; row < std::min(first + rows_per_turn, pass.rows.size());
           ++row) {
        fatal_rows_.contains(row) ? blame(pass, row, fatal_rows_[row]) : rows.push_back(row);
      }
      settle(pass, rows);
    }
    return lost_;
  }

 private:
  /// Places among the rows of a pass.
  using Rows = std::vector<std::size_t>;

  struct Casualty {
    std::string reason;
    Nanoseconds time = 0;
  };

  void start_child() {
    child_.reset();
    child_ = std::make_unique<ChildProcess>(
        [this](const ChildProcess::Yield& yield) { serve(examination_, *desk_, yield); });
    while (!child_->await_turn(pause_interval)) {
    }
    throw_reported_error();
    if (const std::optional<std::string>& end = child_->end()) {
      unprepared_ = fmt::format("the plugin {} as it prepared the map", *end);
    }
  }

  void throw_reported_error() const {
    if (const Fault error = desk_->error.read()) {
      throw Error(*error);
    }
  }

  /// Gives each row an answer or a fault, with as many new processes as that takes.
  void settle(const Pass& pass, Rows rows) {
    while (!rows.empty()) {
      if (!unprepared_ && child_->end()) {
        start_child();
      }
      if (unprepared_) {
        std::ranges::for_each(rows, [&](std::size_t row) { blame(pass, row, {*unprepared_}); });
        return;
      }
      const Rows suspects = take_turn(pass, rows);
      if (const std::optional<std::string> end = child_->end(); end && !suspects.empty()) {
        find_culprit(pass, suspects, "the plugin " + *end);
      }
    }
  }

  /// Of several queries that were under way, each is asked again alone.
  void find_culprit(const Pass& pass, const Rows& suspects, const std::string& reason) {
    const std::size_t known = fatal_rows_.size();
    if (suspects.size() == 1) {
      blame(pass, suspects.front(), {reason});
      return;
    }
    for (const std::size_t row : std::span(suspects).subspan(1)) {
      settle(pass, {row});
    }
    fatal_rows_.size() > known
        ? settle(pass, {suspects.front()})
        : blame(pass, suspects.front(), {reason + " with this query and others under way"});
  }

  /// Leaves in `rows` those that were not reached, and returns those on which the child may have
  /// ended.
  Rows take_turn(const Pass& pass, Rows& rows) {
    lay_out(pass, rows);
    child_->give_turn();
    std::optional<std::size_t> overdue;
    std::vector<bool> is_settled(rows.size());
    while (!overdue && !child_->await_turn(std::min(pause_interval, timeout()))) {
      collect(pass, rows, is_settled);
      overdue = find_overdue();
      overdue ? child_->kill() : pass.on_pause();
    }
    collect(pass, rows, is_settled);
    throw_reported_error();
    lost_ += desk_->lost;
    if (overdue && !is_settled[*overdue]) {
      is_settled[*overdue] = true;
      blame(pass, rows[*overdue], {describe_timeout(timeout()), timeout()});
    }
    Rows suspects;
    Rows left;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      // If it ended before it began any, the first is blamed, so that the run gets on.
      const bool is_suspect = !overdue && (place == 0 || desk_->answers[place].began != 0);
      if (!is_settled[place]) {
        (is_suspect ? suspects : left).push_back(rows[place]);
      }
    }
    rows = std::move(left);
    return suspects;
  }

  void lay_out(const Pass& pass, const Rows& rows) {
    desk_->count = rows.size();
    desk_->is_first_pass = pass.is_first;
    desk_->lost = {};
    for (std::size_t place = 0; place < rows.size(); ++place) {
      desk_->rows[place] = pass.rows[rows[place]];
      desk_->answers[place].began = 0;
      desk_->answers[place].is_done = false;
    }
  }

  void collect(const Pass& pass, const Rows& rows, std::vector<bool>& is_settled) const {
    for (std::size_t place = 0; place < rows.size(); ++place) {
      if (const Desk::Answer& answer = desk_->answers[place];
          !is_settled[place] && answer.is_done) {
        is_settled[place] = true;
        pass.on_trial(rows[place], answer.trial, answer.fault.read());
      }
    }
  }

  std::optional<std::size_t> find_overdue() {
    for (std::size_t place = 0; place < desk_->count; ++place) {
      const Nanoseconds began = desk_->answers[place].began;
      const Nanoseconds age =
          began == 0 || desk_->answers[place].is_done ? 0 : steady_now() - began;
      // The check of the path is under way for part of that time.
      if (age - pause_interval > timeout()) {
        return place;
      }
      if (age > suspiciously_long && timeout() == no_timeout && !std::exchange(has_warned_, true)) {
        warn_of_hang(desk_->rows[place]);
      }
    }
    return std::nullopt;
  }

  void warn_of_hang(const ScenarioRow& row) const {
    on_warning_(fmt::format("{} has spent {} s on id {}, from {} to {}; --timeout bounds a query",
                            examination_.choice->label(), suspiciously_long / 1'000'000'000, row.id,
                            to_string(row.query.start), to_string(row.query.goal)));
  }

  void blame(const Pass& pass, std::size_t row, const Casualty& casualty) {
    const Claim none{Status::gave_up};
    pass.on_trial(row, {none, none, {Counters::unknown, Counters::unknown}, 0, casualty.time},
                  casualty.reason);
    fatal_rows_.emplace(row, casualty);
    pass.on_pause();
  }

  [[nodiscard]] Nanoseconds timeout() const { return examination_.settings->query.timeout; }

  Examination examination_;
  std::function<void(std::string_view)> on_warning_;
  Pages shared_ = ChildProcess::shared_pages(sizeof(Desk));
  Desk* desk_ = new (shared_.get()) Desk;
  std::unique_ptr<ChildProcess> child_;
  Preparation preparation_;
  /// Why no query can be asked, if none can.
  Fault unprepared_;
  /// They are not asked again in later passes.
  std::map<std::size_t, Casualty> fatal_rows_;
  LostTime lost_;
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<Examiner> make_isolated_examiner(const Examination& examination,
                                                 std::function<void(std::string_view)> on_warning) {
  return std::make_unique<IsolatedExaminer>(examination, std::move(on_warning));
}

}  // namespace gridpath
