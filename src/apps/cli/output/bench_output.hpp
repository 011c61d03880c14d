#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bench/recorder.hpp"
#include "bench/records.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "files/output_file.hpp"
#include "report/record_writer.hpp"

namespace gridpath::cli {

struct BenchTarget {
  std::filesystem::path path = "-";
  BenchFormat format = BenchFormat::text;
  /// True if the records are the multi-agent instances of `mapf`, and not queries.
  bool has_instances = false;
  bool is_resumed = false;
};

/// Sends a run's records to the output, and its progress, warnings and failures to stderr.
class BenchOutput final : public BenchListener {
 public:
  /// Opens the output, locking it if resumed. `total_work` is the progress bar's full count.
  BenchOutput(const BenchTarget& target, std::size_t total_work);

  /// Starts the output. A resumed run keeps the first `kept_bytes` of the existing file.
  void begin(const RunRecord& run, std::size_t kept_bytes);

  void on_warning(std::string_view message) override;
  void on_building(const BenchCase& bench_case, double fraction) override;
  void on_record(const Record& record) override;
  void on_failure(const Failure& failure) override;
  void on_progress(std::size_t done) override;

  void finish(const EndRecord& counts);

 private:
  void write_waiting();

  BenchTarget target_;
  /// True while text is kept in `waiting_` and not written. An existing file is not touched before
  /// the first answer, so a run that fails earlier leaves it intact.
  bool is_holding_back_;
  OutputFile file_;
  /// If set, this temporary file collects all output until the run ends, so none is partial.
  std::unique_ptr<TemporaryFile> spool_;
  std::size_t kept_bytes_ = 0;
  std::string waiting_;
  RecordWriter writer_;
  ProgressBar progress_{"bench"};
  std::optional<ProgressBar> building_;
  std::size_t total_work_;
  Words solve_options_;
  std::map<Verdict, std::size_t> failures_;
};

}  // namespace gridpath::cli
