# The guards in packages/schema rely on internals of Zod, Valibot and ArkType. This finds a release that changes them.
name: Newest schema libraries

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    name: Newest ${{ matrix.libraries }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        libraries: ["zod", "valibot @valibot/to-json-schema", "arktype"]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/test-data
      - uses: ./.github/actions/setup
      - run: pnpm --recursive update --latest ${{ matrix.libraries }}
      - run: pnpm run build
      - run: pnpm exec vitest run packages/schema packages/core
