#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace gridpath {

/// A search as a coroutine, so that it can stop in the middle of its loops when a tick's budget
/// runs out. It starts at once. Destroying it abandons the work.
template <class Result>
class [[nodiscard]] Task {
 public:
  struct promise_type;  // NOLINT(readability-identifier-naming): the language's name.
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    [[nodiscard]] std::coroutine_handle<> await_suspend(Handle finished) const noexcept {
      return finished.promise().caller;
    }
  };

  struct promise_type {  // NOLINT(readability-identifier-naming): the language's name.
    Result result{};
    std::exception_ptr failure;
    std::coroutine_handle<> caller = std::noop_coroutine();

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    [[nodiscard]] std::suspend_never initial_suspend() const { return {}; }
    [[nodiscard]] ResumeCaller final_suspend() const noexcept { return {}; }
    void return_value(Result value) { result = std::move(value); }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) {
      handle_.destroy();
    }
  }

  [[nodiscard]] bool await_ready() const { return handle_.done(); }
  void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
  Result await_resume() {
    if (handle_.promise().failure) {
      std::rethrow_exception(handle_.promise().failure);
    }
    return std::move(handle_.promise().result);
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace gridpath
