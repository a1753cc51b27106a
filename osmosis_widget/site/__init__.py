"""Builds a static site on which the game and the notebooks run in each visitor's browser.

The site has two halves. The notebooks run in JupyterLite (lite.py). The front page, with Play and
the lessons, runs the same package in Pyodide alone, which starts much sooner (front_page.py). The
pages' own scripts and styles are in js/site.
"""
