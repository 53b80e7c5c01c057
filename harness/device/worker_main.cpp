#include "harness/device/worker_main.hpp"

#include <clocale>
#include <cstdio>
#include <tuple>

#include <fcntl.h>
#include <sys/mman.h>

#include "harness/device/opencl_errors.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// The variable alone changes nothing: a process stays in the C locale until it asks, as a JVM does.
void adopt_locale() {
  const char wanted = environment_variable("LC_NUMERIC") == comma_locale_name ? ',' : '.';
  if (std::setlocale(LC_ALL, "") == nullptr || *std::localeconv()->decimal_point != wanted) {
    throw std::runtime_error("this C library cannot load our decimal-comma locale");
  }
}

// Takes the addresses where a JVM's heap and ASan's shadow lie. If that fails, they are taken
// already.
void crowd_address_space() {
  constexpr std::uintptr_t begin = 0x200000000;
  constexpr std::uintptr_t end = 0x800000000;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  std::ignore = mmap(reinterpret_cast<void*>(begin), end - begin, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
}

void load(Uplink& uplink, std::span<char*> arguments) {
  event::Loaded loaded;
  for (const std::string argument : arguments) {
    if (argument == set_locale_option) {
      adopt_locale();
    } else if (argument == crowd_option) {
      crowd_address_space();
    } else {
      uplink.enter(phase::load);
      loaded = load_driver(argument);
    }
  }
  uplink.send(loaded);
}

}  // namespace

void worker_main(std::span<char*> arguments, void (*serve)(Uplink&, const Listing&)) {
  if (arguments.size() < 2 || fcntl(channel_descriptor, F_SETFD, FD_CLOEXEC) != 0) {
    std::fputs("This program is started by bench; run that instead.\n", stderr);
    _exit(exit_usage);
  }
  die_with_peer(channel_descriptor);
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // a driver's last words must reach the log
  Uplink uplink{Descriptor(channel_descriptor)};
  try {
    load(uplink, arguments.subspan(1));
    uplink.enter(phase::list);
    const auto listing = list_platforms();
    uplink.send(event::Listed{listing.platforms});
    if (serve != nullptr) serve(uplink, listing);
  } catch (const UsageError& error) {
    uplink.send(event::Aborted{error.what()});
  } catch (const std::bad_alloc&) {
    uplink.send(event::Failed{"the host has no more memory for this process", "out-of-memory"});
  } catch (const std::exception& error) {
    uplink.send(
        event::Failed{explain_error(error), uplink.phase() == phase::prepare ? "bench-bug" : ""});
  }
  _exit(exit_ok);  // drivers' exit handlers hang and crash too
}

}  // namespace bench
