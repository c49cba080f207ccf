import { launch, RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";
import { PINNED_CLIENT, V1_CLIENT } from "./connect.js";
import { agreeTo } from "./scenarios.js";
import { ownConnection, ownServer, TRANSPORTS, useConnection, useTarget } from "./targets.js";

const EXAMPLE = new URL("../../apps/example/dist/main.js", import.meta.url);
const hasCurl = requirePrograms({ "apt install curl": ["curl"] });

const addNote = async (connection, note) => (await connection.call("add_note", note)).structuredContent;
const search = async (connection, query) => (await connection.call("search_notes", { query })).structuredContent.notes;

describe.each(RUNTIMES)("the example on %s", (runtime) => {
  test.skipIf(!hasCurl)("prints a curl line that adds a note", async () => {
    const server = await ownServer(runtime, EXAMPLE);
    const [, line] = await server.printed(/^(curl .*)\n/m);
    const curl = launch({ command: "sh", args: ["-c", line] }, { env: { no_proxy: "127.0.0.1" } });
    expect((await curl.exited).code).toBe(0);
    const note = JSON.parse(JSON.parse(curl.stdout).result.content[0].text);
    expect(note.title).toBe("Hello");
    expect(await search(await ownConnection(PINNED_CLIENT, { url: server.url }), "hello")).toEqual([note]);
  });

  describe.each(TRANSPORTS)("%s", (transport) => {
    describe.each([V1_CLIENT, PINNED_CLIENT])("$name", (kind) => {
      const shared = useConnection(kind, useTarget(runtime, transport, EXAMPLE));

      test("saves notes and finds them", async () => {
        const connection = shared.current;
        const { tools } = await connection.client.listTools();
        expect(tools.map(({ name }) => name).sort()).toEqual(["add_note", "delete_note", "search_notes"]);
        const bread = await addNote(connection, { title: "Shopping", text: "Rye bread" });
        await addNote(connection, { title: "Shopping", text: "Milk" });
        expect(await search(connection, "BREAD shopping")).toEqual([bread]);
      });

      test("lists, completes and reads a note as a resource", async () => {
        const { client } = shared.current;
        const { id } = await addNote(shared.current, { title: "Trip", text: "Pack boots" });
        const uri = `notes://all/${id}`;
        expect((await client.listResources()).resources).toContainEqual(expect.objectContaining({ uri, name: "Trip" }));
        const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
        const { completion } = await client.complete({
          ref: { type: "ref/resource", uri: uriTemplate },
          argument: { name: "id", value: id.slice(0, -1) },
        });
        expect(completion.values).toEqual([id]);
        const { contents } = await client.readResource({ uri });
        expect(contents).toEqual([{ uri, mimeType: "text/markdown", text: "# Trip\n\nPack boots" }]);
      });

      test("puts the notes in its prompt", async () => {
        await addNote(shared.current, { title: "Garden", text: "Sow beans" });
        const { messages } = await shared.current.client.getPrompt({
          name: "summarize",
          arguments: { style: "prose" },
        });
        expect(messages[0].content.text).toMatch(/as prose:.*Garden: Sow beans/s);
      });

      test("deletes a note only once the user confirms, and tells its subscriber", async () => {
        const connection = shared.current;
        const note = await addNote(connection, { title: "Draft" });
        const { id } = note;
        const uri = `notes://all/${id}`;
        await connection.subscribe(uri);

        connection.answer = () => ({ action: "decline" });
        expect(await connection.text("delete_note", { id })).toBe("The note was kept");
        expect(await search(connection, "draft")).toEqual([note]);

        connection.answer = agreeTo;
        expect(await connection.text("delete_note", { id })).toBe("The note was deleted");
        await connection.until(() => connection.updatesOf(uri) > 0);
        await expect(connection.client.readResource({ uri })).rejects.toMatchObject({ data: { uri } });
      });
    });
  });
});
