// The tests are one program, so that Chromium starts once.

import "./test_ranges.js";
import "./test_mixer.js";
import "./test_panels.js";
import "./test_voices.js";
import "./test_timeline.js";
import "./test_changes.js";
import "./test_layout.js";
import "./test_map.js";
import "./test_session.js";
