"""The `osmosis-widget` command. It imports an extra's libraries only once they are needed."""
