# Publishes the game on GitHub Pages. It does nothing until it is switched on, in two steps:
#   Settings > Pages > Source: GitHub Actions
#   Settings > Secrets and variables > Actions > Variables: SITE_LANGUAGES, such as "en es"
name: Site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  export:
    if: vars.SITE_LANGUAGES != '' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install ".[languages]"
      - run: phrasehang export --output _site $(printf -- '--language %s ' $LANGUAGES)
        env:
          LANGUAGES: ${{ vars.SITE_LANGUAGES }}
      - uses: actions/upload-pages-artifact@v3

  publish:
    needs: export
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
