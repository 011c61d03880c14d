#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/clock.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// This is a forked copy of the process. Parent and child take turns to work on shared memory.
class ChildProcess {
 public:
  /// The child calls this to wait while the parent works. It returns false if the child must exit.
  using Yield = std::function<bool()>;

  /// Forks a child that runs `work` at once, and exits when `work` returns.
  explicit ChildProcess(const std::function<void(const Yield&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Gives the child ten seconds to clean up, and then kills it.
  ~ChildProcess();

  void give_turn() const;
  /// Waits until the child calls `Yield` or ends. Returns false if that takes over `patience`.
  [[nodiscard]] bool await_turn(Nanoseconds patience);
  void kill();

  /// Returns how the child ended, such as "crashed (Segmentation fault)", or nothing if it runs.
  [[nodiscard]] const std::optional<std::string>& end() const { return end_; }

  /// Returns the code with which the child exited, or nothing if it runs or a signal ended it.
  [[nodiscard]] std::optional<int> exit_code() const { return exit_code_; }

  /// Returns zeroed memory that is shared with every child that is started from now on.
  [[nodiscard]] static Pages shared_pages(std::size_t bytes);

 private:
  void reap(int options);

  int id_ = 0;
  int socket_ = -1;
  std::optional<std::string> end_;
  std::optional<int> exit_code_;
};

}  // namespace gridpath
