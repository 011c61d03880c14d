#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bench/listener.hpp"
#include "bench/records.hpp"
#include "cli/common/command.hpp"
#include "cli/common/progress_bar.hpp"
#include "files/output_file.hpp"
#include "files/spool.hpp"
#include "report/record_writer.hpp"

namespace gridpath::cli {

/// Where a run's records go.
struct BenchTarget {
  std::filesystem::path path = "-";
  BenchFormat format = BenchFormat::text;
  /// The records are those of `mapf`.
  bool has_instances = false;
  bool is_resumed = false;
};

/// Sends a run's records to the output, and its progress, warnings and failures to stderr.
class BenchOutput final : public BenchListener {
 public:
  /// From now on, a file that is resumed is locked.
  BenchOutput(const BenchTarget& target, std::size_t total_work);

  /// A resumed run keeps so much of the file.
  void begin(const RunRecord& run, std::size_t kept_bytes);

  void on_warning(std::string_view message) override;
  void on_building(const Subject& subject, double fraction) override;
  void on_record(const Record& record) override;
  void on_failure(const Failure& failure) override;
  void on_progress(std::size_t done) override;

  void finish(const EndRecord& counts);

 private:
  void write_waiting();

  BenchTarget target_;
  /// An old file is not touched before the first answer, so a run that fails before that leaves it
  /// as it was. Until then the text waits.
  bool is_holding_back_;
  OutputFile file_;
  /// If it is set, the text goes here until the run has ended.
  std::unique_ptr<Spool> spool_;
  std::size_t kept_bytes_ = 0;
  std::string waiting_;
  std::unique_ptr<RecordWriter> writer_;
  ProgressBar progress_{"bench"};
  std::optional<ProgressBar> building_;
  std::size_t total_work_;
  Words solve_options_;
  std::map<Verdict, std::size_t> failures_;
};

}  // namespace gridpath::cli
