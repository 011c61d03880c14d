#include "cli/output/bench_output.hpp"

#include <fmt/format.h>

#include <utility>

#include "bench/replay.hpp"
#include "cli/common/console.hpp"
#include "files/text.hpp"
#include "support/names.hpp"

namespace gridpath::cli {
namespace {

/// At most this many failures of each verdict are printed.
constexpr std::size_t failures_to_show = 3;
/// Answers are written in blocks of this size, or sooner when progress is shown.
constexpr std::size_t bytes_per_write = 1 << 17;

/// Returns how to write the file. Only JSON Lines is streamed, because only there can a cut-off
/// file be recognised and resumed.
OutputFile::Mode mode_for(const BenchTarget& target) {
  if (target.is_resumed) {
    return OutputFile::Mode::append;
  }
  return target.format == BenchFormat::jsonl ? OutputFile::Mode::stream : OutputFile::Mode::whole;
}

/// True if the output must be held until the run ends. CSV has no end record, so a reader of a pipe
/// could not tell a partial table from a whole one.
bool needs_spool(const BenchTarget& target) {
  return target.format == BenchFormat::csv &&
         (is_stdout(target.path) || is_other(std::filesystem::status(target.path)));
}

}  // namespace

BenchOutput::BenchOutput(const BenchTarget& target, std::size_t total_work)
    : target_(target),
      is_holding_back_(!is_stdout(target.path) && std::filesystem::is_regular_file(target.path)),
      file_(target.path, mode_for(target)),
      spool_(needs_spool(target) ? std::make_unique<TemporaryFile>() : nullptr),
      writer_(target.format, target.has_instances),
      total_work_(total_work) {}

void BenchOutput::begin(const RunRecord& run, std::size_t kept_bytes) {
  solve_options_ = run.solve_options;
  kept_bytes_ = kept_bytes;
  is_holding_back_ = is_holding_back_ || kept_bytes > 0;
  if (kept_bytes == 0) {
    writer_.append(run, waiting_);
  } else {
    waiting_ = "\n";
  }
  if (!is_holding_back_) {
    write_waiting();
    file_.flush();
  }
}

void BenchOutput::write_waiting() {
  if (std::exchange(is_holding_back_, false) && target_.is_resumed) {
    std::filesystem::resize_file(target_.path, kept_bytes_);
  }
  if (spool_) {
    spool_->write(waiting_);
  } else if (!waiting_.empty()) {
    clear_status();  // The output may go to the same terminal.
    file_.write(waiting_);
  }
  waiting_.clear();
}

void BenchOutput::on_warning(std::string_view message) { print_warning(message); }

void BenchOutput::on_building(const BenchCase& bench_case, double fraction) {
  if (!building_) {
    building_.emplace(fmt::format("{} for {}", bench_case.algorithm, bench_case.map));
  }
  building_->show(fraction);
}

void BenchOutput::on_record(const Record& record) {
  building_.reset();
  if (const auto* skipped = std::get_if<SkippedRecord>(&record)) {
    print_warning(fmt::format("skipping {}: {}", skipped->bench_case.scenario, skipped->reason));
  }
  writer_.append(record, waiting_);
  if (std::holds_alternative<QueryRecord>(record)) {
    if (is_holding_back_ || waiting_.size() >= bytes_per_write) {
      write_waiting();
    }
  } else if (std::holds_alternative<InstanceRecord>(record)) {
    write_waiting();
  } else if (!is_holding_back_) {
    write_waiting();
    file_.flush();
  }
}

void BenchOutput::on_failure(const Failure& failure) {
  if (++failures_[failure.record.verdict] <= failures_to_show) {
    print_finding(
        name_of(failure.record.verdict),
        fmt::format("{}:{} (id {}): {}: {}", failure.place.file, failure.place.line,
                    failure.record.id, failure.record.bench_case.algorithm, failure.record.reason));
    if (!failure.choice.empty()) {
      print_detail(
          replay_command(failure.map.string(), failure.record, failure.choice, solve_options_));
    }
  }
}

void BenchOutput::on_progress(std::size_t done) {
  if (!is_holding_back_) {
    write_waiting();
    file_.flush();
  }
  progress_.show(static_cast<double>(done) / static_cast<double>(total_work_));
}

void BenchOutput::finish(const EndRecord& counts) {
  write_waiting();
  if (spool_) {
    clear_status();
    spool_->copy_to(file_);
  }
  file_.finish();
  if (counts.wrong > 0) {
    print_finding("wrong",
                  fmt::format("{} of {}", counts.wrong, counted(counts.queries, "answer")));
  }
  if (counts.bad_reference > 0) {
    print_finding("bad_reference",
                  fmt::format("{} of {}: the answers are right under these rules and the scenario "
                              "is not; give the rules that it was made for, or use "
                              "--reference compute to ignore its costs",
                              counts.bad_reference, counted(counts.queries, "answer")));
  }
}

}  // namespace gridpath::cli
