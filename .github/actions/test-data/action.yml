name: Get the test data
description: Fetch the published schemas and the JSON Schema Test Suite, each at a fixed commit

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
    - uses: actions/checkout@v5
      with:
        repository: modelcontextprotocol/experimental-ext-server-card
        ref: 8924e08682b4a936e6464b57845ec2ff17dc8776
        path: .spec/server-card
        persist-credentials: false
    - uses: actions/checkout@v5
      with:
        repository: modelcontextprotocol/static
        ref: a9ba437d9fbbe92076a24b20d56449ac7c7786ac
        sparse-checkout: schemas
        path: .spec/static
        persist-credentials: false
    - shell: bash
      run: |
        echo "MCP_SCHEMA_DIR=$GITHUB_WORKSPACE/.spec/mcp/schema" >> "$GITHUB_ENV"
        echo "JSON_SCHEMA_TESTS_DIR=$GITHUB_WORKSPACE/.spec/json-schema/tests" >> "$GITHUB_ENV"
        echo "SERVER_CARD_SCHEMA=$GITHUB_WORKSPACE/.spec/server-card/schema.json" >> "$GITHUB_ENV"
        echo "SERVER_JSON_SCHEMA=$GITHUB_WORKSPACE/.spec/static/schemas/2025-12-11/server.schema.json" >> "$GITHUB_ENV"
