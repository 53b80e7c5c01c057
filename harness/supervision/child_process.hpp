#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace bench {

using Variables = std::map<std::string, std::string>;

struct Ending {
  int signal = 0;  // that killed the process; 0 if it exited
  int status = 0;

  bool is_success() const { return signal == 0 && status == 0; }
  std::string text() const;  // "killed by SIGSEGV"
};

// A program running in a session of its own. It and all its children end with this object.
class ChildProcess {
 public:
  // The child's descriptor i is a copy of descriptors[i].
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const Variables& environment, const std::vector<int>& descriptors);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Does not wait; the destructor does.
  void kill_group() const;

  // Empty while it runs.
  std::optional<Ending> ending() const;

  bool is_stopped() const;

 private:
  pid_t id_ = 0;
};

}  // namespace bench
