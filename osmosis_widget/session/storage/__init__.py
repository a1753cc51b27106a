"""The files that follow a session: an autosave and a journal, and the writer that serves both."""
