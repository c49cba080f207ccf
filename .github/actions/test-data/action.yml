name: Get the test data
description: Fetch the specification's schemas and the JSON Schema Test Suite, each at a fixed commit

runs:
  using: composite
  steps:
    - uses: actions/checkout@v5
      with:
        repository: modelcontextprotocol/modelcontextprotocol
        ref: b0f60ba5409db7a6582440a7b473cc0398890f15
        sparse-checkout: schema
        path: .spec/mcp
        persist-credentials: false
    - uses: actions/checkout@v5
      with:
        repository: json-schema-org/JSON-Schema-Test-Suite
        ref: 44401e0c046704b476ec9d2e2fccdaee618f259d
        sparse-checkout: tests
        path: .spec/json-schema
        persist-credentials: false
    - shell: bash
      run: |
        echo "MCP_SCHEMA_DIR=$GITHUB_WORKSPACE/.spec/mcp/schema" >> "$GITHUB_ENV"
        echo "JSON_SCHEMA_TESTS_DIR=$GITHUB_WORKSPACE/.spec/json-schema/tests" >> "$GITHUB_ENV"
