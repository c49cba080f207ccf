name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  version:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    outputs:
      pending: ${{ steps.changesets.outputs.hasChangesets }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - name: Open or update the release's pull request
        id: changesets
        uses: changesets/action@v1
        with:
          version: pnpm run release:version
          title: Release the packages
          commit: Release the packages
        env:
          GITHUB_TOKEN: ${{ github.token }}

  publish:
    needs: version
    if: needs.version.outputs.pending == 'false'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - name: Name the repository, which provenance is checked against
        run: |
          for folder in packages/*; do
            (cd "$folder" && npm pkg set repository.type=git "repository.url=$REPOSITORY" "repository.directory=$folder")
          done
        env:
          REPOSITORY: git+${{ github.server_url }}/${{ github.repository }}.git
      - name: Publish the versions that the registry lacks
        uses: changesets/action@v1
        with:
          publish: pnpm run release:publish
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
