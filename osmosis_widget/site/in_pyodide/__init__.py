"""Python that runs in Pyodide, and not in the build's own interpreter."""
