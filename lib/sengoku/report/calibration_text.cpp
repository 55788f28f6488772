#include "sengoku/report/calibration_text.hpp"

#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

std::string estimate_text(const Estimate& estimate) {
  return estimate.hits == 0
             ? "-"
             : fmt::format("{} ± {:.1f}", signed_ms(estimate.calibration), to_ms(estimate.uncertainty()));
}

}  // namespace

std::string calibration_text(const CalibrationReport& report, Style style) {
  std::vector<Cells> rows{headings({"log", "hits", "fps", "played with", "suggests"})};
  for (const LogEstimate& log : report.logs) {
    rows.push_back({log.file, std::to_string(log.hits), log.fps ? fmt::format("{:.1f}", *log.fps) : "-",
                    signed_ms(log.played_with), estimate_text(log)});
  }
  std::string text = table(rows, "<>", style) + "\n";
  if (report.enough) {
    text += fmt::format("{} (one standard error), from {}\n\n",
                        style(Tone::strong, "calibration " + estimate_text(report.all)),
                        counted(report.all.hits, "hit"));
    text +=
        table({{"in the game", fmt::format("ST.RULES.calibrationSeconds = {:.4f}", report.all.calibration)},
               {"to try it",
                fmt::format("sengoku replay LOG --calibration-ms {:.1f}", to_ms(report.all.calibration))}},
              "<", style);
  }
  for (const std::string& warning : report.warnings)
    text += fmt::format("{} {}\n", style(Tone::doubtful, "warning:"), printable(warning));
  return text;
}

}  // namespace sengoku
