#pragma once

#include <atomic>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gridpath/error.hpp"
#include "gridpath/pathfinder.hpp"
#include "report/json.hpp"
#include "viewer/page_request.hpp"

namespace gridpath::cli {

/// This holds the progress of a tab's request, so that other threads can read it and cancel it.
class SharedProgress {
 public:
  /// Clears a cancel that arrived after the previous request had finished.
  void reset() {
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = false;
  }

  /// Records the running algorithm, and the `fraction` of its preparation that is done, if it is
  /// preparing. Throws if the request was cancelled.
  void report(const std::string& algorithm, std::optional<double> fraction = std::nullopt) {
    const std::scoped_lock lock(mutex_);
    algorithm_ = algorithm;
    fraction_ = fraction;
    if (is_cancelled_) {
      throw Error("the request was cancelled", ErrorKind::cancelled);
    }
  }

  void cancel() {
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = true;
  }

  [[nodiscard]] Json to_json() const {
    const std::scoped_lock lock(mutex_);
    return {{"algorithm", algorithm_}, {"fraction", or_null(fraction_)}};
  }

 private:
  mutable std::mutex mutex_;
  /// This names the running algorithm, and is empty while a distance field is being computed.
  std::string algorithm_;
  std::optional<double> fraction_;
  bool is_cancelled_ = false;
};

/// This prepares a pathfinder on its own thread, so that any number of tabs can wait for it and
/// each can stop waiting at once. The destructor cancels the preparation.
class SharedPathfinder {
 public:
  SharedPathfinder(std::shared_ptr<const Grid> grid, const std::string& algorithm, Rules rules);
  SharedPathfinder(const SharedPathfinder&) = delete;
  SharedPathfinder& operator=(const SharedPathfinder&) = delete;
  ~SharedPathfinder() { signals_->is_wanted = false; }

  /// Waits for the pathfinder. Throws an `Error` if preparing fails or `progress` is cancelled.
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

/// This is the map with one set of edits and rules. All tabs that show it share its pathfinders.
class EditedMap {
 public:
  EditedMap(const Grid& original, const PageRequest& request);

  [[nodiscard]] bool is_shown_by(const PageRequest& request) const {
    return request.edits == edits_ && request.rules == rules_;
  }
  [[nodiscard]] const Grid& grid() const { return *grid_; }

  /// Returns the algorithm's pathfinder if some tab still holds one, or else starts preparing one.
  [[nodiscard]] std::shared_ptr<const SharedPathfinder> pathfinder(const std::string& algorithm);

 private:
  std::vector<PaintedRun> edits_;
  Rules rules_;
  std::shared_ptr<const Grid> grid_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const SharedPathfinder>> pathfinders_;
};

}  // namespace gridpath::cli
