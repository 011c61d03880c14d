#pragma once

#include <atomic>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gridpath/pathfinder.hpp"
#include "viewer/page_request.hpp"
#include "viewer/progress.hpp"

namespace gridpath::cli {

/// A pathfinder that is prepared on a thread of its own, so that any number of tabs can wait for
/// it, and each can stop waiting at once. The preparation is cancelled when this is destroyed.
class SharedPathfinder {
 public:
  SharedPathfinder(std::shared_ptr<const Grid> grid, const std::string& algorithm, Rules rules);
  SharedPathfinder(const SharedPathfinder&) = delete;
  SharedPathfinder& operator=(const SharedPathfinder&) = delete;
  ~SharedPathfinder() { signals_->is_wanted = false; }

  /// Waits, and throws the preparation's `Error`, or one for a cancel of `progress`.
  [[nodiscard]] const Pathfinder& await(SharedProgress& progress) const;

 private:
  struct Signals {
    std::atomic<double> fraction = 0;
    std::atomic<bool> is_wanted = true;
  };

  std::string algorithm_;
  std::shared_ptr<Signals> signals_ = std::make_shared<Signals>();
  std::shared_future<Pathfinder> result_;
};

/// The map with some edits and under some rules. All tabs that show it share what is prepared for
/// it.
class EditedMap {
 public:
  EditedMap(const Grid& original, const PageRequest& request);

  [[nodiscard]] bool is_shown_by(const PageRequest& request) const {
    return request.edits == edits_ && request.rules == rules_;
  }
  [[nodiscard]] const Grid& grid() const { return *grid_; }

  /// The one that some tab holds already, or else a new one.
  [[nodiscard]] std::shared_ptr<const SharedPathfinder> pathfinder(const std::string& algorithm);

 private:
  std::vector<PaintedRun> edits_;
  Rules rules_;
  std::shared_ptr<const Grid> grid_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const SharedPathfinder>> pathfinders_;
};

}  // namespace gridpath::cli
