#include "harness/results/findings.hpp"

#include <array>
#include <map>

#include "harness/results/phase.hpp"

namespace bench {

std::string_view to_text(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string finding_for(Status status, std::string_view phase) {
  if (status == Status::wrong) return "wrong-result";
  if (!is_failure(status)) return {};
  if (phase == phase::start) return "worker-start";
  if (status == Status::crashed) return "crash";
  if (phase == phase::load || phase == phase::list) return "driver-load";
  if (phase == phase::context) return "context";
  if (phase == phase::build) return status == Status::timeout ? "build-hang" : "build-failed";
  return status == Status::timeout ? "hang" : "launch";
}

namespace {

struct Kind {
  Party party;
  std::string_view fix;
};

const Kind* kind_of(std::string_view id) {
  using enum Party;
  static const std::map<std::string_view, Kind> kinds{
      {"no-driver", {driver, "Install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU."}},
      {"no-devices",
       {driver,
        "Check that the hardware is present and its kernel module loaded (dmesg, nvidia-smi, "
        "rocminfo)."}},
      {"icd-file",
       {driver, "Reinstall the driver, or delete its .icd file if it is gone for good."}},
      {"driver-load",
       {driver,
        "Reinstall the driver, and check that its hardware is present and its kernel module of the "
        "same version."}},
      {"context",
       {driver,
        "End the processes that hold the device or fill its memory; on NVIDIA, see whether "
        "`nvidia-smi -q -d COMPUTE` shows an exclusive mode."}},
      {"build-hang",
       {driver,
        "Clear the driver's cache (~/.nv/ComputeCache, ~/.cache/pocl), then try another version of "
        "the driver."}},
      {"build-failed",
       {driver,
        "Reinstall the driver's compiler (libnvidia-nvvm, libclc, comgr), and unset variables that "
        "add build options."}},
      {"old-compiler",
       {driver,
        "The driver's LLVM is older than this processor, and does not know it. Install a newer "
        "version of the driver."}},
      {"crash", {driver, "Try another version of the driver, and report the crash to its vendor."}},
      {"hang",
       {driver,
        "Look in dmesg for a reset of the device, then try another version of the driver."}},
      {"launch",
       {driver,
        "Free the device's memory and look in dmesg for its errors, then try another version of "
        "the "
        "driver."}},
      {"float-constants",
       {driver,
        "Do not trust this driver's results. Try another version, and report it to the vendor."}},
      {"locale", {driver, "Start the program with LC_NUMERIC=C, and with LC_ALL unset."}},
      {"timer",
       {driver, "Time with the host's clock, not with profiling events. bench does so by itself."}},
      {"wrong-result",
       {driver,
        "Do not trust this device. bugs/ in the run folder holds a report for the vendor."}},

      {"cache",
       {machine,
        "Other programs fail here too. Delete a damaged cache (~/.cache/pocl, ~/.nv/ComputeCache), "
        "or point XDG_CACHE_HOME at a folder that has room, can be written and lets programs "
        "run."}},
      {"linker",
       {machine,
        "The driver needs a working ld on the PATH. Set PATH=/usr/bin:/bin, or install binutils."}},
      {"build-options", {machine, "Unset the variable that adds options to every build."}},
      {"driver-variable", {machine, "Unset the variables that are named."}},
      {"out-of-memory",
       {machine,
        "Give the job more memory, or end what fills it. If there is plenty, the driver took it."}},
      {"killed",
       {machine,
        "Find what sent the signal: a batch system's time limit, ulimit -t, or a person."}},
      {"worker-start",
       {machine,
        "Install what the message names, check LD_PRELOAD and LD_LIBRARY_PATH, or reinstall "
        "bench."}},

      {"address-space", {undecided, "Lift ulimit -v, and run again before blaming the driver."}},
      {"limit",
       {undecided, "Lift the limit that is named, and run again before blaming the driver."}},
      {"temp-folder",
       {undecided,
        "Point TMPDIR at a folder that has room and lets programs run, and run again before "
        "blaming the driver."}},
      {"kernel-or-driver",
       {undecided,
        "Run your kernel under Oclgrind, or with --driver for a second driver, before blaming this "
        "one."}},
      {"kernel-result",
       {undecided,
        "Before blaming the driver, check the tolerance, and look for races and bad accesses with "
        "Oclgrind."}},
      {doubt::varies,
       {undecided,
        "If your kernel adds reals in no fixed order, give it a `tolerance` well above that "
        "difference. Else look for a race with Oclgrind, and then at the device."}},
      {doubt::disputed,
       {undecided,
        "If the difference is only rounding, give a `tolerance`. Else give an `expect` file, name "
        "a driver that you trust with --reference, or install a third."}},
      {doubt::undefined,
       {kernel, "Such a kernel has no one right answer. Run it under Oclgrind to see each line."}},

      {"kernel-build",
       {undecided,
        "The compiler refused your kernel. Its log is also under bugs/ in the run folder."}},
      {"kernel-memory",
       {kernel,
        "Check your kernel's indices against `count` and `global`, and mark each buffer that it "
        "writes with `output = true`."}},
      {"kernel-crash",
       {kernel, "Check your kernel's indices and loops; Oclgrind names the line of a bad access."}},

      {"bench-bug",
       {bench, "This is a bug in bench, and says nothing of the driver. Please report it to us."}},

      {"unchecked",
       {undecided, "Their rows say why. Nothing is known of what they would have checked."}},
      {"slowed", {machine, "Check the card's cooling and its power supply."}},
      {"narrow-link", {machine, "Reseat the card, and check its slot and riser."}},
      {"below-reference",
       {undecided, "Look for other programs on the device, and at its clocks and power limit."}},
  };
  const auto kind = kinds.find(id);
  return kind != kinds.end() ? &kind->second : nullptr;
}

}  // namespace

Party party_of(std::string_view id) {
  const Kind* kind = kind_of(id);
  return kind != nullptr ? kind->party : Party::driver;
}

std::string general_fix(std::string_view id) {
  const Kind* kind = kind_of(id);
  return kind != nullptr ? std::string(kind->fix) : "";
}

std::string advice_for(std::string_view id) {
  auto fix = general_fix(id);
  // The doctor runs no workload, so it has nothing to add about one.
  if (id == "wrong-result" || party_of(id) != Party::driver) return fix;
  return fix + (fix.empty() ? "" : " ") + "`bench doctor` tells more.";
}

ExitCode exit_code(const Findings& findings) {
  ExitCode code = exit_ok;
  for (const auto& finding : findings) {
    if (finding.severity != Severity::error) continue;
    if (finding.is_wrong_result) return exit_wrong;
    code = exit_failed;
  }
  return code;
}

}  // namespace bench
