"""Where a recorded server gets each reply: from the recording, from the real server, or from both."""
