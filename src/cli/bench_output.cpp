#include "cli/bench_output.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "gridpath/support/names.hpp"
#include "gridpath/support/text.hpp"

namespace gridpath::cli {
namespace {

/// For each verdict.
constexpr std::size_t failures_to_show = 3;

std::string replay_command(const Failure& failure, const Words& map_words) {
  const std::string map = failure.map.string();
  Words words{"gridpath",
              "solve",
              map.starts_with('-') ? "./" + map : map,
              "--from",
              to_string(failure.record.query.start),
              "--to",
              to_string(failure.record.query.goal),
              "-a",
              failure.choice.text()};
  words.insert(words.end(), map_words.begin(), map_words.end());
  return shell_command(words);
}

}  // namespace

BenchOutput::BenchOutput(const std::filesystem::path& path, BenchFormat format,
                         std::size_t total_work, const MapOptions& map_options)
    : file_(path, OutputFile::Mode::stream),
      writer_(make_record_writer(format)),
      progress_("bench"),
      total_work_(total_work),
      map_words_(map_options.to_words()) {}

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
  if (const std::string text = writer_->write(record); !text.empty()) {
    clear_status();  // The output may go to the same terminal.
    file_.write(text);
  }
  if (!std::holds_alternative<QueryRecord>(record)) {
    file_.flush();
  }
}

void BenchOutput::on_failure(const Failure& failure) {
  if (++failures_[failure.record.verdict] <= failures_to_show) {
    print_finding(name_of(failure.record.verdict),
                  fmt::format("{}:{}: {}: {}", failure.row.file, failure.row.line,
                              failure.choice.label(), failure.reason));
    print_detail(replay_command(failure, map_words_));
  }
}

void BenchOutput::on_progress(std::size_t done) {
  file_.flush();
  progress_.show(static_cast<double>(done) / static_cast<double>(total_work_));
}

void BenchOutput::finish(const EndRecord& counts) {
  file_.finish();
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
