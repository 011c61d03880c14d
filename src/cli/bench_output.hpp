#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "gridpath/bench/listener.hpp"
#include "gridpath/bench/records.hpp"
#include "gridpath/report/record_writer.hpp"
#include "gridpath/support/output_file.hpp"

namespace gridpath::cli {

/// Where a run's records go.
struct BenchTarget {
  std::filesystem::path path = "-";
  BenchFormat format = BenchFormat::text;
  /// A resumed run keeps this much of the file.
  std::size_t kept_bytes = 0;
};

/// Sends a run's records to the output, and its progress, warnings and failures to stderr.
class BenchOutput final : public BenchListener {
 public:
  BenchOutput(BenchTarget target, const RunRecord& run, std::size_t total_work);

  void on_warning(std::string_view message) override;
  void on_building(const Subject& subject, double fraction) override;
  void on_record(const Record& record) override;
  void on_failure(const Failure& failure) override;
  void on_progress(std::size_t done) override;

  void finish(const EndRecord& counts);

 private:
  OutputFile& open_file();

  BenchTarget target_;
  /// An existing file is opened only for the first answer, so a run that fails before that leaves
  /// it as it was. Until then the text waits.
  std::optional<OutputFile> file_;
  std::string waiting_;
  std::unique_ptr<RecordWriter> writer_;
  ProgressBar progress_{"bench"};
  std::optional<ProgressBar> building_;
  std::size_t total_work_;
  Words solve_options_;
  std::map<Verdict, std::size_t> failures_;
};

}  // namespace gridpath::cli
