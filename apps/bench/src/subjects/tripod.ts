import { ADDRESS, announce, runtime } from "./host.ts";
import { SERVER_INFO, type Search, search, TOOLS } from "./workload.ts";

const { createServer, jwtVerifier, serve }: typeof import("@tripod-mcp/node") = await import(`@tripod-mcp/${runtime}`);
const { BENCH_ASYNC, BENCH_ISSUER: issuer, BENCH_RESOURCE: resource } = process.env;

const withAuth = issuer &&
  resource && {
    auth: { resource, authorizationServers: [issuer], verify: jwtVerifier({ issuer, jwksUri: `${issuer}/jwks` }) },
    // All the load comes from one subject.
    limits: { callsPerSecond: Number.POSITIVE_INFINITY },
  };

const server = createServer({ ...SERVER_INFO, ...withAuth });
const handler = BENCH_ASYNC ? async (args: Search) => search(args) : search;
for (const { name, description, input } of TOOLS) server.tool(name, { description, input }, handler);

const { port } = await serve(server, ADDRESS);
announce(port, () => server.listChanged("tools"));
