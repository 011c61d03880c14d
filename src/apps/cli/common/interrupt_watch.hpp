#pragma once

namespace gridpath::cli {

/// While one exists, Ctrl-C only asks the command to stop. A second Ctrl-C, even after the watch
/// has gone, ends the program as usual.
class InterruptWatch {
 public:
  InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

  [[nodiscard]] static bool was_interrupted();
};

}  // namespace gridpath::cli
