"""The widgets, and the snapshot that they send to the browser."""
