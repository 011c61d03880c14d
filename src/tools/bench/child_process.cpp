#include "bench/child_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "files/file_error.hpp"
#include "files/output_file.hpp"

namespace gridpath {
namespace {

constexpr Nanoseconds time_to_clean_up = 10'000'000'000;

void send_turn(int channel) { send(channel, "t", 1, MSG_NOSIGNAL); }

bool receive_turn(int channel) {
  char token = 0;
  return recv(channel, &token, 1, 0) == 1;
}

[[noreturn]] void run_as_child(const std::function<void(const ChildProcess::Yield&)>& work,
                               int channel) noexcept {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // Ignore signals that reach the whole process group, or the child would seem to have crashed.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, SIG_IGN);
  }
  std::set_terminate(std::abort);
  OutputFile::disown_all();
  work([channel] {
    std::fflush(stdout);
    send_turn(channel);
    return receive_turn(channel);
  });
  std::fflush(nullptr);
  _exit(0);
}

}  // namespace

Pages ChildProcess::shared_pages(std::size_t bytes) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {
    throw std::bad_alloc();
  }
  return {pages, {bytes, [](void* first, std::size_t size) { munmap(first, size); }}};
}

ChildProcess::ChildProcess(const std::function<void(const Yield&)>& work) {
  std::array<int, 2> ends{};
  std::fflush(stdout);  // Otherwise both processes would print the buffered output.
  id_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? fork() : -1;
  if (id_ < 0) {
    throw system_failure("gridpath", "start a process");
  }
  close(ends[id_ == 0 ? 0 : 1]);
  if (id_ == 0) {
    run_as_child(work, ends[1]);
  }
  socket_ = ends[0];
}

ChildProcess::~ChildProcess() {
  shutdown(socket_, SHUT_WR);
  for (const Nanoseconds began = steady_now(); !end_ && steady_now() - began < time_to_clean_up;) {
    static_cast<void>(await_turn(time_to_clean_up / 100));
  }
  kill();
  close(socket_);
}

void ChildProcess::give_turn() const { send_turn(socket_); }

bool ChildProcess::await_turn(Nanoseconds patience) {
  pollfd channel{.fd = socket_, .events = POLLIN};
  if (poll(&channel, 1, static_cast<int>(patience / 1'000'000) + 1) <= 0) {
    reap(WNOHANG);  // The child may have ended while its own child keeps the socket open.
    return end_.has_value();
  }
  if (!receive_turn(socket_)) {
    reap(0);
  }
  return true;
}

void ChildProcess::kill() {
  if (!end_) {
    ::kill(id_, SIGKILL);
    reap(0);
  }
}

void ChildProcess::reap(int options) {
  if (int status = 0; !end_ && waitpid(id_, &status, options) != 0) {
    end_ = WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                               : fmt::format("exited with code {}", WEXITSTATUS(status));
    exit_code_ = WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
  }
}

}  // namespace gridpath
