#include "bench/command_line.hpp"

#include <CLI/CLI.hpp>

#include "bench/commands.hpp"
#include "harness/planning/case_selection.hpp"
#include "harness/results/provenance.hpp"

namespace bench {
namespace {

void add_repeatable(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                    const std::string& type, const std::string& help) {
  // One value each time, or the parser would read a glob such as [a,b] as a list.
  command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void add_positive(CLI::App& command, const std::string& name, double& value,
                  const std::string& type, const std::string& help) {
  const CLI::Validator positive(
      [](const std::string& text) {
        return std::strtod(text.c_str(), nullptr) > 0 ? "" : "give a number above 0";
      },
      "");
  command.add_option(name, value, help)->type_name(type)->check(positive)->capture_default_str();
}

void add_driver_options(CLI::App& command, DriverOptions& options) {
  add_repeatable(command, "--driver", options.drivers, "PATH",
                 "Use this library, .icd file or folder of them, and no other driver");
  add_positive(command, "--timeout", options.timeout_seconds, "SECONDS",
               "How long a driver may stay silent in any phase");
}

void add_measure_options(CLI::App& command, MeasureOptions& options) {
  auto* all =
      command.add_flag("--all-devices", options.all_devices, "Every device of every driver");
  add_repeatable(command, "--device", options.devices, "SEL",
                 "An index, gpu, cpu, or part of a name (default: the first GPU)");
  all->excludes("--device");
  add_repeatable(command, "--only", options.only, "GLOB", "Take exactly the cases that match");
  add_repeatable(command, "--skip", options.skip, "GLOB", "Leave out the cases that match");
  command.add_flag("--quick", options.quick, "The main cases only, at small sizes");
  add_repeatable(command, "--set", options.set, "KEY=VALUE",
                 "Change a size; `bench list` has the keys");
  command
      .add_option("--tuning", options.tuning_file,
                  "The tuning file (default: ~/.config/bench/tuning.json)")
      ->type_name("FILE");
  add_driver_options(command, options.driver);
}

void add_run_options(CLI::App& run, RunOptions& options) {
  add_measure_options(run, options);
  run.add_flag("--full", options.full, "Every case, curves and slow ones too")->excludes("--quick");
  run.add_flag("--no-tuning", options.no_tuning, "Ignore what `bench tune` has found")
      ->excludes("--tuning");
  run.add_option("--rounds", options.rounds, "Measure this many times, each in a fresh process")
      ->type_name("N")
      ->check(CLI::Range(std::size_t{1}, most_rounds).description(""));
  run.add_option("--like", options.like,
                 "Repeat a run's cases, sizes and tuning; name its kernels again with --kernel")
      ->type_name("RUN")
      ->excludes("--quick", "--full", "--tuning", "--no-tuning");
  add_repeatable(run, "--expect", options.expect, "SEL=COUNT",
                 "Fail if fewer such devices are found");
  run.add_option("--out", options.out,
                 "The run folder; %h is the node, %t the time (default: results/%t)")
      ->type_name("DIR");
  run.add_flag("--save-outputs", options.save_outputs, "Keep each case's output as a .npy file");
  run.add_flag("--anonymous", options.anonymous,
               "Store no host name, user name, UUID or local path");
  run.add_flag("--report", options.report, "Also write a report, into report/ in that folder");
  add_repeatable(run, "--kernel", options.kernels, "FILE",
                 "Run your own kernel, as this TOML file describes it");
  run.add_flag("--unverified", options.unverified,
               "Time your kernel even where it has no reference");
  run.add_option("--reference", options.reference,
                 "Take your kernel's right answer from this driver, where it has no `expect`")
      ->type_name("DRIVER");
  auto* gathers =
      run.add_option("--gathers", options.gathers, "NMO-correct and stack this SEG-Y or SU file")
          ->type_name("FILE");
  auto* velocity =
      run.add_option("--velocity", options.velocity, "Its velocities, in seconds and m/s")
          ->type_name("T:V,...");
  gathers->needs(velocity);
  velocity->needs(gathers);
}

void add_threshold(CLI::App& command, Criteria& criteria) {
  add_positive(command, "--threshold", criteria.threshold_percent, "PERCENT",
               "The smallest change of speed that matters");
}

void add_compare_options(CLI::App& command, CompareOptions& options) {
  add_threshold(command, options.criteria);
  command.add_flag("--strict", options.criteria.strict,
                   "Also fail on inconclusive cases and a changed fingerprint");
  command.add_flag("--json", options.json, "Print JSON");
  command.add_flag("--markdown", options.markdown, "Print Markdown")->excludes("--json");
  command.add_option("--junit", options.junit, "Also write JUnit XML")->type_name("FILE");
}

// The values of the options, whichever command takes them.
struct Arguments {
  AbOptions run;
  TuneOptions tune;
  DriverOptions doctor{.timeout_seconds = 10};  // its programs are tiny, and people wait for it
  std::string app;
  std::string first;
  std::string second;
  std::vector<std::string> runs;
};

class Commands {
 public:
  explicit Commands(CLI::App& app) : app_(app) {}

  CLI::App& add(const std::string& name, const std::string& summary,
                std::function<ExitCode()> action) {
    return *app_.add_subcommand(name, summary)->callback([this, action = std::move(action)] {
      chosen_ = action;
    });
  }

  ExitCode run_chosen() const {
    if (chosen_) return chosen_();
    std::cerr << app_.help();
    return exit_usage;
  }

 private:
  CLI::App& app_;
  std::function<ExitCode()> chosen_;
};

void add_device_commands(Commands& commands, Arguments& args) {
  auto& run = commands.add("run", "Check and time devices, and save the results",
                           [&] { return run_command(args.run, args.run); });
  add_run_options(run, args.run);
  run.add_flag("--strict", args.run.criteria.strict,
               "Exit 1 on any verdict but OK, such as CAUTION");

  run.add_option("--baseline", args.run.baseline,
                 "Exit 1 if a device falls short of its model in this good run")
      ->type_name("RUN");
  add_threshold(run, args.run.criteria);

  auto& devices = commands.add("devices", "List platforms and devices",
                               [&] { return devices_command(args.run.driver, args.run.json); });
  devices.add_flag("--json", args.run.json, "Print JSON");
  add_driver_options(devices, args.run.driver);

  commands.add("list", "List and explain the cases", list_command);

  auto& doctor = commands.add("doctor", "Find what is wrong with OpenCL here, and the cure",
                              [&] { return doctor_command(args.doctor, args.app, args.run.json); });
  doctor.add_option("--app", args.app, "Also check that this program or library suits its loader")
      ->type_name("FILE");
  doctor.add_flag("--json", args.run.json, "Print JSON");
  add_driver_options(doctor, args.doctor);

  auto& tune = commands.add("tune", "Search for faster kernel parameters, for later runs to use",
                            [&] { return tune_command(args.tune); });
  add_measure_options(tune, args.tune);
  add_positive(tune, "--budget", args.tune.budget_seconds, "SECONDS",
               "How long to search on each device");

  auto& ab = commands.add("ab", "Compare two installed drivers, in alternating rounds",
                          [&] { return ab_command(args.run); });
  ab.add_option("--base", args.run.base_driver,
                "The trusted driver: a library, .icd file or folder")
      ->type_name("DRIVER")
      ->required();
  ab.add_option("--new", args.run.new_driver, "The driver on trial")
      ->type_name("DRIVER")
      ->required();
  add_run_options(ab, args.run);
  ab.remove_option(ab.get_option("--driver"));
  ab.get_option("--rounds")->description("The most rounds for an undecided case (default: 15)");
  ab.get_option("--out")->description("The folder for base/ and new/ (default: results/%t)");
  add_compare_options(ab, args.run);
}

void add_result_commands(Commands& commands, Arguments& args) {
  const auto add_operand = [](CLI::App& command, const char* name, auto& value, const char* help) {
    command.add_option(name, value, help)->type_name("")->required();
  };
  auto& compare = commands.add("compare", "Tell whether a new run is worse than a base run",
                               [&] { return compare_command(args.first, args.second, args.run); });
  add_operand(compare, "BASE", args.first, "A run folder, its run.json, or a fleet's folder");
  add_operand(compare, "NEW", args.second, "Likewise");
  add_compare_options(compare, args.run);

  auto& fleet = commands.add("fleet", "Name the nodes that stand out among many machines' runs",
                             [&] { return fleet_command(args.first, args.second, args.run); });
  add_operand(fleet, "DIR", args.first, "A folder with run folders at any depth");
  fleet.add_option("--baseline", args.second, "Also hold every device against this known good run")
      ->type_name("RUN");
  add_threshold(fleet, args.run.criteria);
  fleet.add_flag("--json", args.run.json, "Print JSON");

  auto& report = commands.add("report", "Write a page with plots", [&] {
    return report_command(args.runs, args.first, args.run.criteria);
  });
  add_operand(report, "RUN", args.runs,
              "One run, two to compare, more for a history, or a fleet's folder");
  report.add_option("--out", args.first, "The folder for index.html, plots and data")
      ->type_name("DIR")
      ->required();
  add_threshold(report, args.run.criteria);

  auto& exporter = commands.add("export", "Print a run in another format",
                                [&] { return export_command(args.first, args.second); });
  add_operand(exporter, "RUN", args.first, "A run folder or its run.json");
  exporter.add_option("--format", args.second)
      ->type_name("")
      ->transform(CLI::IsMember({"csv", "markdown", "gbench"}, CLI::ignore_case))
      ->required();
}

}  // namespace

ExitCode dispatch(int argc, char** argv) {
  CLI::App app("Checks and times every OpenCL device. No rate without a right answer.", "bench");
  app.set_version_flag("--version", "bench " + std::string(program_version()));
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 all right, 1 wrong or worse, 2 bad usage, 3 a driver or device failed.");
  Arguments arguments;
  arguments.run.command_line = {argv + 1, argv + argc};
  Commands commands(app);
  add_device_commands(commands, arguments);
  add_result_commands(commands, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_ok : exit_usage;
  }
  return commands.run_chosen();
}

}  // namespace bench
