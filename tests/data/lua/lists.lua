{{id = "a", bpm = 140, offsetSeconds = 0.1, track = "t", sections = {{name = "drop", beats = 8}}, beat = 1, lane = 4, length = "1/3"}}
