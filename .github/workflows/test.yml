name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  suite:
    name: Node ${{ matrix.node }}, Bun and Deno
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/test-data
      - uses: ./.github/actions/setup
        with:
          node: ${{ matrix.node }}
      - name: Install the programs that tests need
        # The runner has Chromium and Go.
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq redis-server postgresql nginx wrk openssl curl
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - uses: mamba-org/setup-micromamba@v2
        id: conda
        with:
          environment-name: tests
          create-args: --override-channels --channel conda-forge fastapi uvicorn python-multipart minio-server
          init-shell: none
      - run: sudo ln -s "${{ steps.conda.outputs.environment-path }}"/bin/{uvicorn,minio} /usr/local/bin/
      - run: npm run test:all

  newest:
    name: Wire suite on the newest ${{ matrix.runtime }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        runtime: [bun, deno]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/test-data
      - uses: ./.github/actions/setup
      - run: pnpm --filter @tripod-mcp/harness update --latest ${{ matrix.runtime }}
      - run: pnpm run build
      - run: pnpm exec vitest run apps/wire-suite
