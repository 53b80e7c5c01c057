#include "harness/supervision/child_process.hpp"

#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <fmt/core.h>

#include "harness/support/descriptor.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (auto& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Left waitable, so that a dead child's id still names its group when we kill that.
siginfo_t peek(pid_t child, int states) {
  siginfo_t info{};
  waitid(P_PID, child, &info, states | WNOHANG | WNOWAIT);
  return info;
}

}  // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const Variables& environment, const std::vector<int>& descriptors) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<std::string> assignments;
  for (const auto& [name, value] : environment)
    assignments.push_back(fmt::format("{}={}", name, value));

  // Copies above the targets, so that no dup2 overwrites a later source.
  const auto count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; target < count; ++target) {
    copies.emplace_back(fcntl(descriptors[target], F_DUPFD_CLOEXEC, count));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), target);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::signal(SIGCHLD, SIG_DFL);  // if inherited as ignored, no ending could be learned

  const int error = posix_spawn(&id_, program.c_str(), &actions, &attributes,
                                pointers_to(arguments).data(), pointers_to(assignments).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_errno("cannot start " + program.string());
}

void ChildProcess::kill_group() const {
  kill(-id_, SIGKILL);
}

ChildProcess::~ChildProcess() {
  kill_group();
  // Stuck inside a kernel driver, a process can outlast even SIGKILL.
  constexpr double patience_seconds = 5;
  const Stopwatch stopwatch;
  while (waitpid(id_, nullptr, WNOHANG) == 0 && stopwatch.seconds() < patience_seconds) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

std::optional<Ending> ChildProcess::ending() const {
  const auto info = peek(id_, WEXITED);
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? Ending{.status = info.si_status}
                                    : Ending{.signal = info.si_status};
}

bool ChildProcess::is_stopped() const {
  return peek(id_, WSTOPPED).si_pid != 0;
}

std::string Ending::text() const {
  if (signal == 0) return fmt::format("exited with status {}", status);
  const char* name = sigabbrev_np(signal);
  return name != nullptr ? fmt::format("killed by SIG{}", name)
                         : fmt::format("killed by signal {}", signal);
}

}  // namespace bench
