#include "cli/bench_output.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/console.hpp"
#include "gridpath/bench/replay.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath::cli {
namespace {

/// For each verdict.
constexpr std::size_t failures_to_show = 3;

}  // namespace

BenchOutput::BenchOutput(BenchTarget target, const RunRecord& run, std::size_t total_work)
    : target_(std::move(target)),
      writer_(make_record_writer(target_.format)),
      total_work_(total_work),
      solve_options_(run.solve_options) {
  waiting_ = target_.kept_bytes == 0 ? writer_->write(run) : "\n";
  if (target_.path == "-" || !std::filesystem::is_regular_file(target_.path)) {
    open_file().flush();
  } else {
    require_writable(target_.path);
  }
}

OutputFile& BenchOutput::open_file() {
  if (!file_) {
    if (target_.kept_bytes > 0) {
      std::filesystem::resize_file(target_.path, target_.kept_bytes);
    }
    file_.emplace(target_.path,
                  target_.kept_bytes > 0 ? OutputFile::Mode::append : OutputFile::Mode::stream);
  }
  if (!waiting_.empty()) {
    clear_status();  // The output may go to the same terminal.
    file_->write(std::exchange(waiting_, {}));
  }
  return *file_;
}

void BenchOutput::on_warning(std::string_view message) { print_warning(message); }

void BenchOutput::on_building(const Subject& subject, double fraction) {
  if (!building_) {
    building_.emplace(fmt::format("{} for {}", subject.algorithm, subject.map));
  }
  building_->show(fraction);
}

void BenchOutput::on_record(const Record& record) {
  building_.reset();
  if (const auto* skipped = std::get_if<SkippedRecord>(&record)) {
    print_warning(fmt::format("skipping {}: {}", skipped->subject.scenario, skipped->reason));
  }
  waiting_ += writer_->write(record);
  if (std::holds_alternative<QueryRecord>(record)) {
    open_file();
  } else if (file_) {
    open_file().flush();
  }
}

void BenchOutput::on_failure(const Failure& failure) {
  if (++failures_[failure.record.verdict] <= failures_to_show) {
    print_finding(name_of(failure.record.verdict),
                  fmt::format("{}:{}: {}: {}", failure.row.file, failure.row.line,
                              failure.choice.label(), failure.reason));
    print_detail(replay_command(failure.map.string(), failure.record, failure.choice.text(),
                                solve_options_));
  }
}

void BenchOutput::on_progress(std::size_t done) {
  if (file_) {
    file_->flush();
  }
  progress_.show(static_cast<double>(done) / static_cast<double>(total_work_));
}

void BenchOutput::finish(const EndRecord& counts) {
  open_file().finish();
  if (counts.wrong > 0) {
    print_finding("wrong",
                  fmt::format("{} of {}", counts.wrong, counted(counts.queries, "answer")));
  }
  if (counts.bad_reference > 0) {
    print_finding("bad_reference",
                  fmt::format("{} of {}: the answers are right and the scenario is not; use "
                              "--reference compute to ignore its costs",
                              counts.bad_reference, counted(counts.queries, "answer")));
  }
}

}  // namespace gridpath::cli
