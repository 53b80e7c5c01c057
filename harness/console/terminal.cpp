#include "harness/console/terminal.hpp"

#include <cerrno>
#include <cstdio>

#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/core.h>
#include <fmt/format.h>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

int stdout_error = 0;

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment_variable("TERM") != "dumb";
}

// Unchecked: a message that cannot be shown must not end a run.
void write_to_stderr(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

}  // namespace

std::string painted(std::string_view text, Colour colour) {
  static const bool enabled =
      is_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty();
  if (!enabled) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(colour), text);
}

ProgressLine::ProgressLine() : enabled_(is_terminal(STDERR_FILENO)) {}

void ProgressLine::show(std::string_view text) const {
  if (!enabled_) return;
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t width = window.ws_col > 0 ? window.ws_col - 1 : 79;
  write_to_stderr(fmt::format("\r{}\033[K", text.substr(0, width)));
}

void print_table(std::string_view title, const Table& table) {
  if (table.rows.empty()) return;
  auto lines = table.aligned_lines();
  lines.front() = painted(lines.front(), Colour::faint);
  print_now(
      fmt::format("\n{}\n{}\n", painted(one_line(title), Colour::bold), fmt::join(lines, "\n")));
}

void print_now(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) != 0 && stdout_error == 0) stdout_error = errno;
}

void check_stdout() {
  print_now("");
  errno = stdout_error != 0 ? stdout_error : EIO;
  if (std::ferror(stdout) != 0) throw_errno("cannot write to stdout");
}

void tell(std::string_view message) {
  write_to_stderr(one_line(message) + "\n");
}

}  // namespace bench
