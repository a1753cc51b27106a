# Builds a class site from the folder notebooks/, and publishes it on GitHub Pages.
# Save it as .github/workflows/publish.yml.
name: Publish the class site

on:
  push:
    branches: [main]
  workflow_dispatch:

env:
  # The git address from which you installed osmosis-widget.
  OSMOSIS: git+https://YOUR-GIT-HOST/YOUR-NAME/osmosis-widget.git

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "osmosis-widget[site] @ $OSMOSIS"
      - run: osmosis-widget site notebooks --output _site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v4
