import { describe, expect } from "vitest";
import { BOTH_ERAS, featureSuite } from "../../support/feature-suite.js";
import { ALL_VERSIONS } from "../../support/requests.js";

const rule = featureSuite();
const read = async (client, uri) => (await client.result("resources/read", { uri })).contents;
const textOf = async (client, uri) => (await read(client, uri))[0].text;

describe("resources", () => {
  rule("a string is read as text, with the resource's URI and type", ALL_VERSIONS, async (client) => {
    expect(await read(client, "docs://readme")).toEqual([
      { uri: "docs://readme", mimeType: "text/markdown", text: "# Lies mich ✓" },
    ]);
  });

  rule("an empty string is a resource, not the lack of one", async (client) => {
    expect(await read(client, "docs://empty")).toEqual([{ uri: "docs://empty", text: "" }]);
  });

  rule("bytes are read as Base64, and a view gives only its own", BOTH_ERAS, async (client) => {
    const [{ blob, mimeType }] = await read(client, "docs://bytes");
    expect(mimeType).toBe("application/octet-stream");
    expect(blob).toBe(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)).toString("base64"));
    expect(await read(client, "docs://slice")).toEqual([{ uri: "docs://slice", blob: "AQID" }]);
  });

  rule("one read can give several contents", async (client) => {
    expect(await read(client, "docs://folder")).toEqual([
      { uri: "docs://folder/a", text: "a" },
      { uri: "docs://folder/b", blob: "Yg==" },
    ]);
  });

  rule("a template's variables are decoded, and the URI is echoed as it was asked", BOTH_ERAS, async (client) => {
    const uri = "notes://all/caf%C3%A9%2F1";
    expect(await read(client, uri)).toEqual([{ uri, mimeType: "text/plain", text: "note café/1" }]);
  });

  rule("a fixed resource wins over a template that fits too", async (client) => {
    expect(await textOf(client, "notes://all/first")).toBe("fixed");
  });

  rule("only a reserved expansion spans slashes", async (client) => {
    expect(await textOf(client, "files:///a/b%20c/d.txt")).toBe("a/b c/d.txt");
    expect((await client.error("resources/read", { uri: "notes://all/a/b" })).code).toBe(-32602);
  });

  rule("variables are converted by the schema, and a query may be left out", async (client) => {
    expect(JSON.parse(await textOf(client, "logs://error/7?limit=3"))).toEqual({ level: "error", day: 7, limit: 3 });
    expect(JSON.parse(await textOf(client, "logs://info/7"))).toEqual({ level: "info", day: 7, limit: 10 });
  });

  rule("a variable that the schema refuses is -32602, and is named", BOTH_ERAS, async (client) => {
    const error = await client.error("resources/read", { uri: "logs://info/monday" });
    expect(error).toMatchObject({ code: -32602, message: expect.stringContaining("day") });
  });

  rule("not found is -32602 for a modern client and -32002 for others, with the URI", ALL_VERSIONS, async (client) => {
    for (const uri of ["docs://nothing", "notes://all/missing", "notes://all/%E0%A4%A", "no uri at all"]) {
      const { status, json } = await client.send("resources/read", { uri });
      expect(status).toBe(200);
      expect(json.error, uri).toMatchObject({ code: client.isModern ? -32602 : -32002, data: { uri } });
    }
  });

  rule("a URI that is no string is -32602", ["2025-11-25"], async (client) => {
    for (const params of [undefined, {}, { uri: 5 }, { uri: ["docs://readme"] }])
      expect((await client.error("resources/read", params)).code).toBe(-32602);
  });

  rule("the list has the fixed resources, then what templates list, each once", BOTH_ERAS, async (client) => {
    const { resources } = await client.result("resources/list");
    expect(resources.map(({ name }) => name)).toEqual([
      "readme",
      "empty",
      "bytes",
      "slice",
      "folder",
      "first",
      "second",
    ]);
    expect(resources.at(-1)).toMatchObject({ uri: "notes://all/second", mimeType: "text/plain" });
  });

  rule("templates have a list of their own", BOTH_ERAS, async (client) => {
    const { resourceTemplates } = await client.result("resources/templates/list");
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toEqual([
      "run://{steps}",
      "notes://all/{id}",
      "logs://{level}/{day}{?limit}",
      "files:///{+path}",
    ]);
  });

  rule("a read is private and stale at once, unless the resource says otherwise", async (client) => {
    const hints = (uri) => client.result("resources/read", { uri });
    expect(await hints("docs://readme")).toMatchObject({ ttlMs: 0, cacheScope: "private" });
    expect(await hints("docs://folder")).toMatchObject({ ttlMs: 5000, cacheScope: "public" });
  });
});

describe("prompts", () => {
  const review = async (client, args) =>
    JSON.parse((await client.result("prompts/get", { name: "review", arguments: args })).messages[0].content.text);

  rule("a string is one message from the user", ALL_VERSIONS, async (client) => {
    const { messages } = await client.result("prompts/get", { name: "plain" });
    expect(messages).toEqual([{ role: "user", content: { type: "text", text: "Hello" } }]);
  });

  rule("arguments are listed from the schema, and one with a default is optional", async (client) => {
    const { prompts } = await client.result("prompts/list");
    expect(prompts.find(({ name }) => name === "review").arguments).toEqual([
      { name: "language", title: "Language", description: "What it is in", required: true },
      ...["depth", "strict", "file", "line"].map((name) => ({ name, required: false })),
    ]);
  });

  rule("arguments come as text, and reach the handler typed", BOTH_ERAS, async (client) => {
    const typed = await review(client, { language: "rust", depth: "3", strict: "false", file: "7", stray: "x" });
    expect(typed).toEqual({ language: "rust", depth: 3, strict: false, file: "7" });
  });

  rule("an optional number or flag that a form left blank counts as absent", async (client) => {
    expect(await review(client, { language: "rust", depth: "", strict: "" })).toEqual({ language: "rust", depth: 1 });
  });

  rule("an unknown prompt, and a missing or invalid argument, are -32602 and named", BOTH_ERAS, async (client) => {
    for (const [params, culprit] of [
      [{ name: "nothing" }, "nothing"],
      [{ name: "constructor" }, "constructor"],
      [{ name: "review" }, "language"],
      [{ name: "review", arguments: { language: "rust", depth: "deep" } }, "depth"],
      [{ name: "review", arguments: ["rust"] }, "arguments"],
    ]) {
      const error = await client.error("prompts/get", params);
      expect(error).toMatchObject({ code: -32602, message: expect.stringContaining(culprit) });
    }
  });

  rule("an exception in a prompt or a resource reaches the client as a reference", BOTH_ERAS, async (client) => {
    const steps = JSON.stringify([["throw", "db password"]]);
    for (const error of [
      await client.error("prompts/get", { name: "text", arguments: { steps } }),
      await client.error("resources/read", { uri: `run://${encodeURIComponent(steps)}` }),
    ]) {
      expect(error).toMatchObject({ code: -32603, message: expect.stringContaining("reference") });
      expect(JSON.stringify(error)).not.toContain("password");
    }
  });
});

describe("completion", () => {
  const REVIEW = { type: "ref/prompt", name: "review" };
  const complete = async (client, ref, name, value, context) =>
    (await client.result("completion/complete", { ref, argument: { name, value }, context })).completion;

  rule("an enum completes with no code, and what starts with the text comes first", ALL_VERSIONS, async (client) => {
    expect(await complete(client, REVIEW, "language", "P")).toEqual({
      values: ["python", "typescript"],
      total: 2,
      hasMore: false,
    });
  });

  rule("a completer is given what was typed and the other arguments", BOTH_ERAS, async (client) => {
    const { values } = await complete(client, REVIEW, "file", "main", { arguments: { language: "rust" } });
    expect(values).toEqual(["main.rust"]);
  });

  rule("at most 100 values are sent, with the total", async (client) => {
    expect(await complete(client, REVIEW, "line", "")).toMatchObject({
      values: Array.from({ length: 100 }, (_, line) => `${line}`),
      total: 150,
      hasMore: true,
    });
  });

  rule("a template's variables complete from a list or an enum", BOTH_ERAS, async (client) => {
    const template = (uri) => ({ type: "ref/resource", uri });
    expect((await complete(client, template("notes://all/{id}"), "id", "se")).values).toEqual(["second"]);
    expect((await complete(client, template("logs://{level}/{day}{?limit}"), "level", "e")).values).toEqual(["error"]);
  });

  rule("an argument with nothing to suggest has no values", async (client) => {
    for (const name of ["depth", "nothing", "__proto__", "toString"])
      expect((await complete(client, REVIEW, name, "")).values).toEqual([]);
  });

  rule("an unknown reference or a malformed request is -32602", BOTH_ERAS, async (client) => {
    const argument = { name: "a", value: "" };
    for (const params of [
      { ref: { type: "ref/prompt", name: "nothing" }, argument },
      { ref: { type: "ref/resource", uri: "nothing://{a}" }, argument },
      { ref: { type: "ref/tool", name: "run" }, argument },
      { ref: null, argument },
      { ref: REVIEW },
    ])
      expect((await client.error("completion/complete", params)).code).toBe(-32602);
  });
});
