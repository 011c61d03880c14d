#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <new>
#include <utility>
#include <vector>

#include "bench/child_process.hpp"
#include "bench/query_runner.hpp"
#include "gridpath/error.hpp"
#include "support/page_array.hpp"

namespace gridpath {
namespace {

constexpr std::size_t rows_per_turn = 4096;
constexpr Nanoseconds suspiciously_long = 10'000'000'000;

template <std::size_t Size>
struct SharedText {
  std::array<char, Size> letters;

  void write(std::string_view text) { letters[text.copy(letters.data(), Size - 1)] = '\0'; }
  [[nodiscard]] Fault read() const {
    const std::string text(letters.begin(), std::ranges::find(letters, '\0'));
    return text.empty() ? Fault() : text;
  }
};

/// Parent and child process share this. The parent writes the queries, and the child the results.
struct SharedState {
  struct Answer {
    /// This is the time at which the child process began the query, or 0 until it does.
    std::atomic<Nanoseconds> began;
    std::atomic<bool> is_done;
    Measurement measurement;
    SharedText<200> fault;
  };

  std::size_t count = 0;
  bool is_first_pass = true;
  std::array<ScenarioRow, rows_per_turn> rows;
  std::array<Answer, rows_per_turn> answers;
  Preparation preparation;
  LostTime lost;
  /// This holds the message of an `Error` that was thrown in the child.
  SharedText<1000> error;
};

void serve(const RunnerSetup& setup, SharedState& state, const ChildProcess::Yield& yield) try {
  const std::unique_ptr<QueryRunner> runner = make_query_runner(setup, {});
  state.preparation = runner->preparation();
  const auto on_start = [&](std::size_t row) {
    state.answers[row].began.store(steady_now(), std::memory_order_relaxed);
  };
  const auto on_measured = [&](std::size_t row, const Measurement& measurement,
                               const Fault& fault) {
    state.answers[row].measurement = measurement;
    state.answers[row].fault.write(fault.value_or(""));
    state.answers[row].is_done.store(true, std::memory_order_release);
  };
  while (yield()) {
    state.lost = runner->run(
        {std::span(state.rows).first(state.count), state.is_first_pass, on_start, on_measured});
  }
} catch (const Error& error) {
  state.error.write(error.what());
}

class IsolatedRunner final : public QueryRunner {
 public:
  IsolatedRunner(const RunnerSetup& setup, std::function<void(std::string_view)> on_warning)
      : setup_(setup), on_warning_(std::move(on_warning)) {
    start_child();
    preparation_ = state_->preparation;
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
        fatal_rows_.contains(row) ? fail_row(pass, row, fatal_rows_[row]) : rows.push_back(row);
      }
      run_rows(pass, rows);
    }
    return lost_;
  }

 private:
  /// These are indexes into `Pass::rows`, the list of queries to run.
  using Rows = std::vector<std::size_t>;

  struct RowFailure {
    std::string reason;
    Nanoseconds time = 0;
  };

  void start_child() {
    child_.reset();
    child_ = std::make_unique<ChildProcess>(
        [this](const ChildProcess::Yield& yield) { serve(setup_, *state_, yield); });
    while (!child_->await_turn(pause_interval)) {
    }
    throw_reported_error();
    if (const std::optional<std::string>& end = child_->end()) {
      unprepared_ = fmt::format("the plugin {} as it prepared the map", *end);
    }
  }

  void throw_reported_error() const {
    if (const Fault error = state_->error.read()) {
      throw Error(*error);
    }
  }

  /// Runs the queries `rows` in a child process, which is restarted whenever it crashes or hangs.
  void run_rows(const Pass& pass, Rows rows) {
    while (!rows.empty()) {
      if (!unprepared_ && child_->end()) {
        start_child();
      }
      if (unprepared_) {
        std::ranges::for_each(rows, [&](std::size_t row) { fail_row(pass, row, {*unprepared_}); });
        return;
      }
      const Rows suspects = take_turn(pass, rows);
      if (const std::optional<std::string> end = child_->end(); end && !suspects.empty()) {
        find_crashing_row(pass, suspects, "the plugin " + *end);
      }
    }
  }

  /// Reruns the queries `suspects` singly to find which crashed the child, as told in `reason`.
  void find_crashing_row(const Pass& pass, const Rows& suspects, const std::string& reason) {
    const std::size_t known = fatal_rows_.size();
    if (suspects.size() == 1) {
      fail_row(pass, suspects.front(), {reason});
      return;
    }
    for (const std::size_t row : std::span(suspects).subspan(1)) {
      run_rows(pass, {row});
    }
    fatal_rows_.size() > known
        ? run_rows(pass, {suspects.front()})
        : fail_row(pass, suspects.front(), {reason + " with this query and others under way"});
  }

  /// Has the child process run the queries `rows`, and leaves in `rows` those that it did not
  /// reach. Returns the queries that were under way if the child crashed.
  Rows take_turn(const Pass& pass, Rows& rows) {
    write_rows(pass, rows);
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
    lost_ += state_->lost;
    if (overdue && !is_settled[*overdue]) {
      is_settled[*overdue] = true;
      fail_row(pass, rows[*overdue], {describe_timeout(timeout()), timeout()});
    }
    Rows suspects;
    Rows left;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      // If the child died before it began any query, blame the first, so that the run advances.
      const bool is_suspect = !overdue && (place == 0 || state_->answers[place].began != 0);
      if (!is_settled[place]) {
        (is_suspect ? suspects : left).push_back(rows[place]);
      }
    }
    rows = std::move(left);
    return suspects;
  }

  void write_rows(const Pass& pass, const Rows& rows) {
    state_->count = rows.size();
    state_->is_first_pass = pass.is_first;
    state_->lost = {};
    for (std::size_t place = 0; place < rows.size(); ++place) {
      state_->rows[place] = pass.rows[rows[place]];
      state_->answers[place].began = 0;
      state_->answers[place].is_done = false;
    }
  }

  void collect(const Pass& pass, const Rows& rows, std::vector<bool>& is_settled) const {
    for (std::size_t place = 0; place < rows.size(); ++place) {
      if (const SharedState::Answer& answer = state_->answers[place];
          !is_settled[place] && answer.is_done) {
        is_settled[place] = true;
        pass.on_measured(rows[place], answer.measurement, answer.fault.read());
      }
    }
  }

  std::optional<std::size_t> find_overdue() {
    for (std::size_t place = 0; place < state_->count; ++place) {
      const Nanoseconds began = state_->answers[place].began;
      const Nanoseconds age =
          began == 0 || state_->answers[place].is_done ? 0 : steady_now() - began;
      // `age`, the query's time so far, includes checking the path, so the timeout has some slack.
      if (age - pause_interval > timeout()) {
        return place;
      }
      if (age > suspiciously_long && timeout() == no_timeout && !std::exchange(has_warned_, true)) {
        warn_of_hang(state_->rows[place]);
      }
    }
    return std::nullopt;
  }

  void warn_of_hang(const ScenarioRow& row) const {
    on_warning_(fmt::format("{} has spent {} s on id {}, from {} to {}; --timeout bounds a query",
                            setup_.choice->label(), suspiciously_long / 1'000'000'000, row.id,
                            to_string(row.query.start), to_string(row.query.goal)));
  }

  void fail_row(const Pass& pass, std::size_t row, const RowFailure& failure) {
    const ReportedResult none{Status::gave_up};
    pass.on_measured(row, {none, none, {Counters::unknown, Counters::unknown}, 0, failure.time},
                     failure.reason);
    fatal_rows_.emplace(row, failure);
    pass.on_pause();
  }

  [[nodiscard]] Nanoseconds timeout() const { return setup_.settings->query.timeout; }

  RunnerSetup setup_;
  std::function<void(std::string_view)> on_warning_;
  Pages shared_ = ChildProcess::shared_pages(sizeof(SharedState));
  SharedState* state_ = new (shared_.get()) SharedState;
  std::unique_ptr<ChildProcess> child_;
  Preparation preparation_;
  /// If the child process died while preparing the map, this says how, and every query fails.
  Fault unprepared_;
  /// These queries, by index, crashed the child process or timed out, and are not run again.
  std::map<std::size_t, RowFailure> fatal_rows_;
  LostTime lost_;
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<QueryRunner> make_isolated_runner(
    const RunnerSetup& setup, std::function<void(std::string_view)> on_warning) {
  return std::make_unique<IsolatedRunner>(setup, std::move(on_warning));
}

}  // namespace gridpath
