import { z } from "zod";

const ICONS = [{ src: "data:image/png;base64,AA==" }];
const ANNOTATIONS = { audience: ["user"], priority: 0.5, lastModified: "2025-01-12T15:00:58Z" };
const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** Every field that the newest revision has, for older ones to go without. */
export const DESCRIBED = { title: "Title", description: "Description", icons: ICONS };
const DECORATED = { ...DESCRIBED, _meta: { "example.com/tag": 1 } };
const NOTED = { annotations: ANNOTATIONS, _meta: DECORATED._meta };
const EVERY_BLOCK = [
  { type: "text", text: "words", ...NOTED },
  { type: "image", data: Uint8Array.of(1, 2, 3), mimeType: "image/png", ...NOTED },
  { type: "audio", data: "AQID", mimeType: "audio/wav", ...NOTED },
  { type: "resource_link", uri: "docs://readme", name: "readme", ...DECORATED, ...NOTED },
  { type: "resource", resource: { uri: "docs://readme", text: "# Read me", _meta: DECORATED._meta }, ...NOTED },
];

export function addResources(server) {
  const readme = { name: "readme", mimeType: "text/markdown", size: 14, annotations: ANNOTATIONS, ...DECORATED };
  server.resource("docs://readme", readme, () => "# Lies mich ✓");
  server.resource("docs://empty", { name: "empty" }, () => "");
  server.resource("docs://bytes", { name: "bytes", mimeType: "application/octet-stream" }, () => EVERY_BYTE);
  server.resource("docs://slice", { name: "slice" }, () => EVERY_BYTE.subarray(1, 4));
  server.resource("docs://folder", { name: "folder", ttlMs: 5000, cacheScope: "public" }, () => ({
    contents: [
      { uri: "docs://folder/a", text: "a" },
      { uri: "docs://folder/b", blob: Uint8Array.of(98) },
    ],
  }));
  server.resource("notes://all/first", { name: "first" }, () => "fixed");
  server.resource(
    "notes://all/{id}",
    {
      name: "note",
      mimeType: "text/plain",
      ...DECORATED,
      list: () => ["first", "second"].map((id) => ({ uri: `notes://all/${id}`, name: id, ...DECORATED })),
      complete: { id: ["first", "second"] },
    },
    ({ id }) => (id === "missing" ? undefined : `note ${id}`),
  );
  server.resource(
    "logs://{level}/{day}{?limit}",
    {
      name: "log",
      input: z.object({ level: z.enum(["info", "error"]), day: z.int(), limit: z.int().default(10) }),
    },
    (variables) => JSON.stringify(variables),
  );
  server.resource("files:///{+path}", { name: "file" }, ({ path }) => path);
}

export function addPrompts(server) {
  server.prompt("plain", {}, () => "Hello");
  server.prompt(
    "review",
    {
      ...DECORATED,
      input: z.object({
        language: z.enum(["typescript", "python", "rust"]).meta({ title: "Language", description: "What it is in" }),
        depth: z.int().default(1),
        strict: z.boolean().optional(),
        file: z.string().optional(),
        line: z.string().optional(),
      }),
      complete: {
        file: async (typed, { language }) => [`${typed}.${language}`],
        line: Array.from({ length: 150 }, (_, line) => `${line}`),
      },
    },
    (args) => JSON.stringify(args),
  );
  server.prompt("blocks", {}, () => ({
    description: "One of each",
    messages: EVERY_BLOCK.map((content) => ({ role: "assistant", content })),
  }));
}

export function addTools(server) {
  const output = z.object({ sum: z.number() });
  server.tool("structured", { ...DECORATED, output, annotations: { readOnlyHint: true } }, () => ({ sum: 3 }));
  server.tool("blocks", {}, () => ({ content: EVERY_BLOCK }));
}
