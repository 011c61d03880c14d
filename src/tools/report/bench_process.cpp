#include "report/bench_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "bench/child_process.hpp"
#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/output_file.hpp"

namespace gridpath {
namespace {

constexpr int exit_if_not_run = 127;

/// Returns a name under which the file can be read from its start.
std::filesystem::path rewound(const TemporaryFile& file) {
  lseek(file.descriptor(), 0, SEEK_SET);
  return fmt::format("/dev/fd/{}", file.descriptor());
}

/// Returns the last line that a program wrote to `messages`, which gives the cause of its failure.
std::string last_message(const TemporaryFile& messages) {
  InputFile input(rewound(messages), InputFile::Role::output);
  std::string_view text = input.take(1 << 20);
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  text = text.substr(text.rfind('\n') + 1);
  constexpr std::string_view prefix = "gridpath: error: ";
  return std::string(text.substr(text.starts_with(prefix) ? prefix.size() : 0));
}

[[noreturn]] void become(std::vector<std::string> words, const TemporaryFile& output,
                         const TemporaryFile& messages) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output.descriptor(), STDOUT_FILENO);
  dup2(messages.descriptor(), STDERR_FILENO);
  execvp(pointers.front(), pointers.data());
  std::perror("cannot run it");
  _exit(exit_if_not_run);
}

}  // namespace

std::optional<Results> run_bench_process(const std::string& program,
                                         const std::vector<std::string>& arguments,
                                         double seconds) {
  std::vector<std::string> words{program, "bench", "--format", "jsonl"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const TemporaryFile output;
  const TemporaryFile messages;
  ChildProcess child([&](const ChildProcess::Yield&) { become(words, output, messages); });
  for (const Nanoseconds began = steady_now(); !child.end();) {
    if (static_cast<double>(steady_now() - began) > seconds * 1e9) {
      child.kill();
      return std::nullopt;
    }
    static_cast<void>(child.await_turn(100'000'000));
  }
  // Exit code 1 means a wrong answer, which the results show.
  if (child.exit_code().value_or(exit_if_not_run) > 1) {
    const std::string message = last_message(messages);
    throw FileError({program}, message.empty() ? "it " + child.end().value_or("") : message);
  }
  try {
    const std::filesystem::path file = rewound(output);
    Results results = load_results({&file, 1});
    results.runs.front().file = program;
    return results;
  } catch (const FileError&) {
    throw FileError({program},
                    "it wrote no results of bench; is it a gridpath, and has it any queries?");
  }
}

}  // namespace gridpath
