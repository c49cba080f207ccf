name: Set up
description: Install Node and the workspace, which brings Bun and Deno

inputs:
  node:
    description: The version of Node
    default: "24"

runs:
  using: composite
  steps:
    - uses: pnpm/action-setup@v4
    - uses: actions/setup-node@v5
      with:
        node-version: ${{ inputs.node }}
        cache: pnpm
    - run: pnpm install --frozen-lockfile
      shell: bash
