// `tempo`, over only decoding and beside its peers.
#include <fmt/format.h>

#include "bench/measure.hpp"
#include "support/synth.hpp"

namespace sengoku::bench {
namespace {

using namespace testing;

Timed tempo(const std::string& folder) { return cpu({"sengoku", "tempo", folder, "--jobs", "1"}); }
Timed decoding(const std::string& folder) { return cpu({"floor", "decode", folder}); }

/// soundstretch reads only WAV, so its cost is the decoding and then its own run on the decoded file.
void peers(const Sandbox& sandbox, const std::string& ogg, const std::string& wav) {
  const auto installed = [&](const std::string& program) {
    return sandbox.run("command -v " + program).status == 0;
  };
  if (installed("soundstretch")) {
    const Timed both = [&] { return decoding(ogg)() + cpu({"soundstretch", wav + "/track.wav", "-bpm"})(); };
    compare("peer: soundstretch, the Ogg", both, "only decoding", decoding(ogg));
  }
  if (installed("aubiotrack"))
    compare("peer: aubio, the Ogg", cpu({"aubiotrack", "-i", ogg + "/track.ogg"}), "only decoding",
            decoding(ogg));
}

}  // namespace

void tracks(const Sandbox& sandbox) {
  const auto write = [&](const std::string& folder, const std::string& ending, const Audio& audio) {
    std::filesystem::create_directories(sandbox / folder);
    return write_audio(sandbox / folder / ("track." + ending), audio).string();
  };
  const Audio audio = synthesise({.length = 432, .breakdowns = {{.from = 200, .to = 232}}, .channels = 2});
  for (const std::string ending : {"ogg", "mp3", "flac", "wav"}) {
    write(ending, ending, audio);
    compare(fmt::format("`tempo`, a 3-minute .{}", ending), tempo(sandbox / ending), "only decoding",
            decoding(sandbox / ending));
  }
  compare("`validate`, three charts and their tracks",
          cpu({"sengoku", "validate", (root() / "charts").string(), "--jobs", "1"}), "`tempo`",
          tempo((root() / "charts").string()));
  if (const auto real = outside("real/tracks"))
    compare("`tempo`, 10 real MP3 and Ogg tracks", tempo(*real), "only decoding", decoding(*real));
  // A 16-bit copy, as soundstretch does not read floating point.
  sandbox.run("mkdir pcm && sndfile-convert -pcm16 wav/track.wav pcm/track.wav");
  peers(sandbox, sandbox / "ogg", sandbox / "pcm");
  report_memory("`tempo`, a 10-minute track",
                {"sengoku", "tempo", write("long", "flac", synthesise({.length = 1440, .channels = 2}))},
                sandbox);
}

}  // namespace sengoku::bench
