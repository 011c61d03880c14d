#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/clock.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// A copy of this process that works in turns with it, on memory that they share.
class ChildProcess {
 public:
  /// For the child. It hands the turn back and waits for the next. False means that there is none.
  using Yield = std::function<bool()>;

  /// The child begins with the turn, and ends when `work` returns.
  explicit ChildProcess(const std::function<void(const Yield&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Gives it time to clean up, and then kills it.
  ~ChildProcess();

  void give_turn() const;
  /// False if after this long it is still at work.
  [[nodiscard]] bool await_turn(Nanoseconds patience);
  void kill();

  /// How it ended, if it has: "crashed (Segmentation fault)".
  [[nodiscard]] const std::optional<std::string>& end() const { return end_; }

  /// Zeroed memory, to be shared with the processes that are started from now on.
  [[nodiscard]] static Pages shared_pages(std::size_t bytes);

 private:
  void reap(int options);

  int id_ = 0;
  int line_ = -1;
  std::optional<std::string> end_;
};

}  // namespace gridpath
