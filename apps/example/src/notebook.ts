import { createServer, ToolError } from "@tripod-mcp/core";
import { z } from "zod";

const Note = z.object({ id: z.string(), title: z.string(), text: z.string() });
const notes = new Map<string, z.infer<typeof Note>>();
const uriOf = (id: string): string => `notes://all/${id}`;

export const server = createServer({
  name: "notebook",
  version: "1.0.0",
  instructions: "A notebook for the user. Search it before you add a note, to avoid duplicates.",
});

server.tool(
  "add_note",
  {
    description: "Save a note",
    input: z.object({ title: z.string().min(1), text: z.string().default("") }),
    output: Note,
  },
  ({ title, text }) => {
    const note = { id: crypto.randomUUID().slice(0, 8), title, text };
    notes.set(note.id, note);
    server.listChanged("resources");
    return note;
  },
);

server.tool(
  "search_notes",
  {
    description: "Find the notes that hold every word of a query. With no query, list them all",
    input: z.object({ query: z.string().default("") }),
    output: z.object({ notes: z.array(Note) }),
    annotations: { readOnlyHint: true },
  },
  ({ query }) => {
    const words = query.toLowerCase().split(/\s+/);
    const found = [...notes.values()].filter(({ title, text }) =>
      words.every((word) => `${title} ${text}`.toLowerCase().includes(word)),
    );
    return { notes: found };
  },
);

server.tool(
  "delete_note",
  {
    description: "Delete a note, once the user confirms",
    input: z.object({ id: z.string() }),
    annotations: { destructiveHint: true },
  },
  async ({ id }, ctx) => {
    const note = notes.get(id);
    if (!note) throw new ToolError(`No note has the id ${id}. Use search_notes to find it`);
    if (!(await ctx.confirm(`Delete "${note.title}"?`))) return "The note was kept";
    notes.delete(id);
    server.resourceUpdated(uriOf(id));
    server.listChanged("resources");
    return "The note was deleted";
  },
);

server.resource(
  "notes://all/{id}",
  {
    name: "note",
    mimeType: "text/markdown",
    list: () => Array.from(notes.values(), ({ id, title }) => ({ uri: uriOf(id), name: title })),
    complete: { id: (typed) => [...notes.keys()].filter((id) => id.startsWith(typed)) },
  },
  ({ id }) => {
    const note = notes.get(id);
    return note && `# ${note.title}\n\n${note.text}`;
  },
);

server.prompt(
  "summarize",
  {
    description: "Summarize the notebook",
    input: z.object({ style: z.enum(["bullets", "prose"]).default("bullets") }),
  },
  ({ style }) =>
    `Summarize these notes as ${style}:\n\n${Array.from(notes.values(), ({ title, text }) => `${title}: ${text}`).join("\n")}`,
);
