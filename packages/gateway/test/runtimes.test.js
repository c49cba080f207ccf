import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { chosen, commandFor, launch, RUNTIMES } from "@tripod-mcp/harness";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { eventually, HANDSHAKE, MODERN, program, startShop } from "./support/index.js";

const shops = await Promise.all([startShop(MODERN), startShop(HANDSHAKE)]);
afterAll(() => Promise.all(shops.map((shop) => shop.stop())));
const upstreams = [
  { prefix: "modern_", url: shops[0].url },
  { prefix: "session_", url: shops[1].url },
  { prefix: "program_", ...program("shop.js", "stdio", MODERN) },
].map((each) => ({ ...each, connectTimeoutMs: 30_000 }));

test.for(chosen(RUNTIMES))("a gateway on %s relays short and long calls, and a cancellation", async (runtime) => {
  const file = new URL("support/serve-gateway.js", import.meta.url);
  const command = commandFor(runtime, file, [JSON.stringify(upstreams)]);
  if (runtime === "deno") command.args.splice(1, 0, "--allow-run");
  const gateway = launch(command);
  onTestFinished(() => gateway.stop("SIGTERM"));
  const [url] = await gateway.printed(/http:\S+(?= )/);
  const client = new Client({ name: "test", version: "1.0.0" }, { versionNegotiation: { mode: { pin: MODERN } } });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => client.close());

  for (const { prefix } of upstreams) {
    const call = async (name, args, options) =>
      (await client.callTool({ name: prefix + name, arguments: args }, options)).content[0].text;
    const counts = async () => JSON.parse(await call("counts"));
    for (const text of ["Łódź", "é😀".repeat(100_000)]) expect((await call("echo", { text })) === text).toBe(true);

    const cancelling = new AbortController();
    const hanging = call("hang", { id: runtime }, { signal: cancelling.signal, onprogress: () => cancelling.abort() });
    await expect(hanging).rejects.toThrow();
    await eventually(async () => expect(await counts()).toHaveProperty([`cancelled ${runtime}`], 1));
  }
  // Deno prints this notice once if a call is slow enough for its request's signal to be read.
  expect(gateway.stderr.replace(/^Deno\.serve: request\.signal aborts .*\n/m, "")).toBe("");
});
