# Publishes the manual, and the checker as check.html. In the repository's settings, Pages must
# have "GitHub Actions" as its source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/configure-pages@v6
      - run: rustup update stable
      - name: Gather the manual and the checker
        run: |
          mkdir site
          cp -r README.md LICENSE docs examples site
          cargo run --locked -- checker -o site/check.html
      # Jekyll renders the Markdown, and copies check.html byte for byte.
      - uses: actions/jekyll-build-pages@v1
        with:
          source: site
      - uses: actions/upload-pages-artifact@v5

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
