"""Builds a static JupyterLite site, on which notebooks run in each visitor's browser."""
