# The company's own directory of vendors. One API key reads the vendors of every tenant.
openapi: 3.1.0
info: { title: Vendors, version: 1.0.0 }
paths:
  /tenants/{tenantId}/vendors:
    get:
      operationId: listVendors
      summary: Find the vendors that your company has approved
      parameters:
        - { name: tenantId, in: path, required: true, schema: { type: string } }
        - { name: search, in: query, description: A part of the name, schema: { type: string } }
      responses:
        "200": { description: The vendors }
