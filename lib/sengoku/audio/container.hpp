// What an audio file's own structure says, where libsndfile does not: it shortens a cut file without a word,
// counts tags as audio, and stops at the end of a chained Ogg's first stream.
#pragma once

#include <cstdint>
#include <istream>
#include <vector>

namespace sengoku::audio {

/// Bytes of a file, from `from` (included) to `to` (not included).
struct ByteRange {
  std::int64_t from = 0;
  std::int64_t to = 0;
};

struct Container {
  std::vector<ByteRange> streams;  ///< To decode in turn, without the tags around them. Never empty.
  bool cut = false;                ///< It holds less than its header or its last page promises.
  bool counts_frames = false;      ///< As an MP3: it has a Xing header, so its length is no guess.
  bool states_delay = false;       ///< As an MP3: it has a LAME tag, so a decoder can start on time.
};

Container inspect(std::istream& file, std::int64_t size);

}  // namespace sengoku::audio
