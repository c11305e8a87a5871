name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  book:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make check book pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # An instructor's copy is held to the truth, above, and not to the house style.
  all-checks:
    if: ${{ !github.event.repository.fork && vars.ADAPTED_COPY != 'true' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  newer-pythons:
    if: ${{ !github.event.repository.fork && vars.ADAPTED_COPY != 'true' }}
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.12", "3.13"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test

  publish:
    if: ${{ github.ref == 'refs/heads/main' && !failure() && !cancelled() }}
    needs: [book, all-checks, newer-pythons]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Push the notebooks that the Colab buttons open
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          make colab
      - id: pages
        uses: actions/deploy-pages@v5
