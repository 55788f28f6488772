#include "sengoku/game/song.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "sengoku/base/fraction.hpp"

namespace sengoku {

namespace {

Seconds time_is_up(const Song& song) {
  const Rules& rules = song.settings.rules;
  if (rules.ends_at == EndsAt::last_note) return last_end(song.notes) + rules.outro;
  const std::optional<Beats> length = song.stage.length();
  return rules.ends_at == EndsAt::stage_end && length ? song.stage.grid.beat_to_time(*length) + rules.outro
                                                      : never;
}

/// A knock-out on guessed health would cut off notes that the game goes on to judge.
KnockOut known_knock_outs(KnockOut stated, const Game& game) {
  const auto known = [&](KnockOut side, std::string_view health, std::string_view damage) {
    return (stated == side || stated == KnockOut::either) && !game.assumes(setting(health)) &&
           !game.assumes(setting(damage));
  };
  const bool player = known(KnockOut::player, "rules.playerHealth", "rules.missDamage");
  const bool rival = known(KnockOut::rival, "rules.rivalHealth", "rules.windows[].damage");
  return player && rival ? KnockOut::either
         : player        ? KnockOut::player
         : rival         ? KnockOut::rival
                         : KnockOut::none;
}

}  // namespace

Song::Song(Chart authored, Stage played_on, const Game& game)
    : chart(std::move(authored)),
      stage(std::move(played_on)),
      notes(place_notes(chart.notes, stage.grid)),
      settings(game.settings_on(stage)) {
  settings.duel_ends = time_is_up(*this);
  settings.rules.knock_out = known_knock_outs(settings.rules.knock_out, game);
  if (game.scoring) settings.scoring = game.scoring(*this);
}

Interval Song::extent() const {
  const Seconds sections_end = stage.length() ? stage.grid.beat_to_time(*stage.length()) : 0;
  return {.from = std::min(0.0, notes.empty() ? 0 : notes.front().time),
          .until = std::max({0.0, last_end(notes), sections_end})};
}

std::string Song::beat_label(Beats beat) const {
  const Section* section = stage.phase_at(beat);
  return "beat " + beat_text(beat) + (section != nullptr ? " (" + section->name + ")" : "");
}

std::vector<Part> parts_of(const Song& song) {
  const std::vector<Note>& notes = song.chart.notes;
  std::vector<Part> parts;
  if (notes.empty()) return parts;
  const auto add = [&](std::string name, Beats start, Beats end) {
    const NoteId first = parts.empty() ? 0 : parts.back().last;
    NoteId last = first;
    while (last < notes.size() && exceeds(end, notes[last].beat)) ++last;
    if (last > first) parts.push_back({std::move(name), start, end, first, last});
  };
  const Beats first_bar = std::floor(notes.front().beat / beats_per_bar) * beats_per_bar;
  const Beats past_last = notes.back().beat + 1;
  if (const std::optional<Beats> length = song.stage.length()) {
    add("(before)", first_bar, 0);
    for (const Section& section : song.stage.sections) add(section.name, section.start, section.end);
    add("(after)", *length, past_last);
    return parts;
  }
  constexpr Beats phrase = 8 * beats_per_bar;
  const Beats step = std::ceil((past_last - first_bar) / 8 / phrase) * phrase;
  for (int i = 0; i < 8; ++i) {
    const Beats start = first_bar + i * step;
    add("beats " + number_text(start + 0.0) + " to " + number_text(start + step), start, start + step);
  }
  return parts;
}

Fingerprint fingerprint(const Song& song) {
  std::uint64_t hash = 0;
  for (const Note& note : song.chart.notes) {
    const auto length = std::bit_cast<std::uint64_t>(note.length + 0.0);  // Adding 0 makes -0 and 0 one.
    hash ^= std::bit_cast<std::uint64_t>(note.beat + 0.0) + std::rotl(length, 29) + note.lane;
    hash *= 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  std::array<char, 16> digits{};
  return {
      .bpm = song.stage.grid.bpm,
      .offset = song.stage.grid.offset,
      .notes = {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), hash, 16).ptr}};
}

}  // namespace sengoku
