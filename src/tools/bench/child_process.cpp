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

void send_turn(int line) { send(line, "t", 1, MSG_NOSIGNAL); }

bool receive_turn(int line) {
  char token = 0;
  return recv(line, &token, 1, 0) == 1;
}

[[noreturn]] void live_as_child(const std::function<void(const ChildProcess::Yield&)>& work,
                                int line) noexcept {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // These reach the whole group. If they ended the child first, that would look like a crash.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, SIG_IGN);
  }
  std::set_terminate(std::abort);
  OutputFile::disown_all();
  work([line] {
    std::fflush(stdout);
    send_turn(line);
    return receive_turn(line);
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
  std::fflush(stdout);  // Or both would print what is waiting there.
  id_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? fork() : -1;
  if (id_ < 0) {
    throw system_failure("gridpath", "start a process");
  }
  close(ends[id_ == 0 ? 0 : 1]);
  if (id_ == 0) {
    live_as_child(work, ends[1]);
  }
  line_ = ends[0];
}

ChildProcess::~ChildProcess() {
  shutdown(line_, SHUT_WR);
  for (const Nanoseconds began = steady_now(); !end_ && steady_now() - began < time_to_clean_up;) {
    static_cast<void>(await_turn(time_to_clean_up / 100));
  }
  kill();
  close(line_);
}

void ChildProcess::give_turn() const { send_turn(line_); }

bool ChildProcess::await_turn(Nanoseconds patience) {
  pollfd line{.fd = line_, .events = POLLIN};
  if (poll(&line, 1, static_cast<int>(patience / 1'000'000) + 1) <= 0) {
    reap(WNOHANG);  // A process of the child's own may keep the line open.
    return end_.has_value();
  }
  if (!receive_turn(line_)) {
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
  }
}

}  // namespace gridpath
