// bench links no OpenCL: only its workers touch a driver.
#include <csignal>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

#include "bench/command_line.hpp"
#include "harness/console/terminal.hpp"
#include "harness/machine/process_limits.hpp"
#include "harness/support/interrupt.hpp"

namespace {

// No driver is in this process, so nobody else can have crashed it.
void own_up(int signal) {
  constexpr std::string_view words =
      "\nbench: crashed in its own code. This is a bug in bench, and says nothing of the driver.\n";
  static_cast<void>(write(STDERR_FILENO, words.data(), words.size()) < 0);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void prepare_process() {
  // A file size limit and a closed pipe then read as failed writes. Unlike an ignored signal, a
  // handler is not inherited.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, [](int) {});
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, own_up);
  // A closed standard stream would become the next file that is opened.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  bench::catch_interrupts();
}

}  // namespace

int main(int argc, char** argv) {
  prepare_process();
  auto code = bench::exit_ok;
  try {
    bench::require_stack();
    code = bench::dispatch(argc, argv);
    bench::check_stdout();
    return code;
  } catch (const bench::Interrupted&) {
    return bench::exit_interrupted;
  } catch (const std::exception& error) {
    bench::tell("bench: " + bench::words_for(error));
    return code == bench::exit_wrong ? code : bench::exit_usage;
  }
}
