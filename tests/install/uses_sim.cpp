#include <iostream>
#include <sengoku/sim/frames.hpp>

int main() {
  using namespace sengoku;
  const std::vector<Note> chart{{.beat = 4, .lane = 1}, {.beat = 5, .lane = 2}};
  const std::vector<TimedNote> notes = place_notes(chart, {.bpm = 120});
  const std::vector<Input> inputs{{.time = 2.01, .lane = 1}, {.time = 2.56, .lane = 2}};

  const Settings settings;
  Play play(settings, notes, inputs);
  play.bus().on<NoteHit>([&](const NoteHit& hit) {
    std::cout << "lane " << hit.lane << ": " << settings.rules.windows[hit.window].name << '\n';
  });

  SimulatedFrames frames(settings.clock, 60, inputs);
  while (!play.finished()) play.step(frames.next());
  std::cout << "score " << play.score().state().score << '\n';
}
