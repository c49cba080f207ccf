import { parseArgs } from "node:util";
import { Failure } from "./failure.ts";

const OPTIONS = {
  runtime: { type: "string", value: "NAME", help: "node, bun, deno or workers" },
  watch: { type: "string", multiple: true, value: "PATH", help: "Also restart when anything here changes" },
  view: { type: "boolean", help: "With a view: a React one for new, and the page that shows it for dev" },
  vite: { type: "string", value: "FOLDER", help: "Build the view in this folder with Vite, on each save" },
  port: { type: "string", value: "PORT", help: "Set PORT for the server, or wrangler's port" },
  args: { type: "string", value: "JSON", help: "The arguments as one object. NAME=VALUE overrides it" },
  out: { type: "string", value: "DIR", help: "The folder for downloads. Default: downloads" },
  yes: { type: "boolean", short: "y", help: "Accept every confirmation without asking" },
  for: {
    type: "string",
    multiple: true,
    value: "claude,openai",
    help: "Also check these directories' published rules",
  },
  "allow-host": {
    type: "string",
    multiple: true,
    value: "HOST",
    help: "Follow sign-in to this host, though it is private",
  },
  name: { type: "string", value: "NAME", help: "The name in the registry, such as com.example/weather" },
  description: { type: "string", value: "TEXT", help: "What the server does, in at most 100 characters" },
  remote: { type: "string", value: "URL", help: "The server's public URL" },
  token: { type: "string", value: "TOKEN", help: "A bearer token. Default: $TRIPOD_TOKEN" },
  header: { type: "string", multiple: true, short: "H", value: "'NAME: VALUE'", help: "Send this header too" },
  timeout: { type: "string", value: "SECONDS", help: "Give up on a reply after this long" },
  json: { type: "boolean", help: "Print JSON, for scripts" },
  help: { type: "boolean", short: "h", help: "Show this text" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export interface Invocation {
  readonly flags: Flags;
  readonly words: readonly string[];
  /** The arguments that follow `--`. */
  readonly rest: readonly string[];
}

interface Command {
  readonly summary: string;
  readonly usage: readonly string[];
  readonly flags: readonly (keyof typeof OPTIONS)[];
  readonly examples: readonly string[];
  /** The packages that the command loads. An install from git leaves them out. */
  readonly needs: readonly string[];
}

const LOCAL = "http://127.0.0.1:3000/mcp";

export const COMMANDS = {
  new: {
    summary: "Make a TypeScript project with one tool and a test",
    usage: ["[DIR]"],
    flags: ["runtime", "view", "json"],
    examples: ["weather --runtime node", "sales --view"],
    needs: [],
  },
  dev: {
    summary: "Run a server with the request log on, and restart it on each save",
    usage: ["FILE [-- ARGUMENT...]"],
    flags: ["runtime", "port", "watch", "view", "vite", "token", "header", "json"],
    examples: ["src/main.ts", "src/main.ts --runtime bun --watch data", "src/main.ts --vite view"],
    needs: ["chokidar", "tsx"],
  },
  list: {
    summary: "Show a server's tools, prompts and resources",
    usage: ["URL", "-- COMMAND..."],
    flags: ["token", "header", "timeout", "json"],
    examples: [LOCAL, "--json -- node server.js"],
    needs: ["@modelcontextprotocol/client"],
  },
  call: {
    summary: "Call a tool, show its progress and answer its questions",
    usage: ["URL TOOL [NAME=VALUE...]", "TOOL [NAME=VALUE...] -- COMMAND..."],
    flags: ["args", "out", "yes", "token", "header", "timeout", "json"],
    examples: [
      `${LOCAL} greet name=Ada`,
      `${LOCAL} add_receipt receipt=@taxi.pdf`,
      `add --args '{"a":1,"b":2}' -- node server.js`,
    ],
    needs: ["@modelcontextprotocol/client", "ipaddr.js", "mrmime"],
  },
  check: {
    summary: "Audit any MCP server and its sign-in over HTTP, without calling a tool",
    usage: ["URL"],
    flags: ["for", "allow-host", "token", "header", "timeout", "json"],
    examples: [LOCAL, `${LOCAL} --token "$TOKEN" --for claude,openai --json`],
    needs: ["eventsource-parser"],
  },
  snapshot: {
    summary: "Print all that a server offers, as sorted JSON to commit",
    usage: ["URL", "-- COMMAND..."],
    flags: ["token", "header", "timeout", "json"],
    examples: [`${LOCAL} > mcp.snapshot.json`, "-- node server.js"],
    needs: ["@modelcontextprotocol/client"],
  },
  diff: {
    summary: "Compare a server with a snapshot, and fail if a change breaks clients",
    usage: ["FILE URL", "FILE -- COMMAND...", "FILE NEWER_FILE"],
    flags: ["token", "header", "timeout", "json"],
    examples: [`mcp.snapshot.json ${LOCAL}`, "mcp.snapshot.json --json -- node server.js"],
    needs: ["@modelcontextprotocol/client"],
  },
  "server-json": {
    summary: "Print the MCP Registry's server.json for a remote server",
    usage: ["URL"],
    flags: ["name", "description", "remote", "timeout", "json"],
    examples: [`${LOCAL} > server.json`, "https://mcp.example.com/mcp --name com.example/weather"],
    needs: ["@modelcontextprotocol/client", "eventsource-parser"],
  },
} satisfies Record<string, Command>;

/** `tripod dev` loads these packages too, when it serves the page that shows views. */
export const VIEW_PAGE_NEEDS = ["@modelcontextprotocol/client", "@modelcontextprotocol/ext-apps", "esbuild"];

export type CommandName = keyof typeof COMMANDS;

export const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

export function parse(command: Command, args: string[]): Invocation {
  const options = Object.fromEntries([...command.flags, "help" as const].map((flag) => [flag, OPTIONS[flag]]));
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  try {
    const { values, positionals } = parseArgs({ args: args.slice(0, end), options, allowPositionals: true });
    return { flags: values as Flags, words: positionals, rest: args.slice(end + 1) };
  } catch (error) {
    throw new Failure(`${(error as Error).message.split(". To specify")[0]}. See --help`);
  }
}

const section = (title: string, lines: readonly string[]): string => [`${title}:`, ...lines].join("\n  ");

const EXIT_CODES = section("Exit codes", [
  "0  Done",
  "1  The tool, the request or a check failed, or a change breaks clients",
  "2  The command was used wrongly, or lacks a package",
  "3  The server could not be reached, or refused the caller",
]);

export function helpFor(name: string, { summary, usage, flags, examples }: Command): string {
  const prefixed = (lines: readonly string[]): string[] => lines.map((line) => `tripod ${name} ${line}`);
  const options = flags.map((flag) => {
    const { short, value = "", help }: { short?: string; value?: string; help: string } = OPTIONS[flag];
    return `${short ? `-${short}, ` : ""}--${flag} ${value}`.padEnd(28) + help;
  });
  const parts = [
    section("Usage", prefixed(usage)),
    section("Options", options),
    section("Examples", prefixed(examples)),
  ];
  return [summary, ...parts, EXIT_CODES].join("\n\n");
}

export function overview(): string {
  const commands = Object.entries(COMMANDS);
  const summaries = commands.map(([name, { summary }]) => name.padEnd(13) + summary);
  const examples = commands.map(([name, command]) => `tripod ${name} ${command.examples[0]}`);
  const usage = ["tripod COMMAND [OPTIONS]", "tripod COMMAND --help", "tripod --version"];
  return [section("Usage", usage), section("Commands", summaries), section("Examples", examples), EXIT_CODES].join(
    "\n\n",
  );
}
