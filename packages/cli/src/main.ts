#!/usr/bin/env node
import { COMMANDS, type CommandName, helpFor, type Invocation, isCommand, overview, parse } from "./commands.ts";
import { EXIT, Failure, reasonOf } from "./failure.ts";
import { MANIFEST, OMITTED_LIBRARIES } from "./installation.ts";
import { escapeControls, paint, printJson, stopAsking } from "./terminal.ts";

/** A command's module is loaded only when it runs, since the libraries that it imports may not be installed. */
const MODULES: Record<CommandName, () => Promise<{ run(invocation: Invocation): Promise<number> }>> = {
  new: () => import("./new/command.ts"),
  dev: () => import("./dev/command.ts"),
  list: () => import("./client/list.ts"),
  call: () => import("./client/call.ts"),
  check: () => import("./check/command.ts"),
  snapshot: () => import("./snapshot/command.ts"),
  diff: () => import("./diff/command.ts"),
  "server-json": () => import("./registry/command.ts"),
};

const argv = process.argv.slice(2);
const wantsJson = argv.find((word) => word === "--json" || word === "--") === "--json";

function show(text: string): number {
  console.log(text);
  return EXIT.ok;
}

async function main([name = "--help", ...args]: string[]): Promise<number> {
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (["--help", "-h", "help"].includes(name)) return show(overview());
  if (["--version", "-v"].includes(name)) return show(MANIFEST.version);
  if (!isCommand(name))
    throw new Failure(`There is no command "${name}". Choose from ${Object.keys(COMMANDS).join(", ")}`);
  const command = COMMANDS[name];
  const invocation = parse(command, args);
  if (invocation.flags.help) return show(helpFor(name, command));
  const advice = OMITTED_LIBRARIES?.adviceOn(name, command.needs, "npm install --save-dev");
  if (advice) throw new Failure(advice);
  return (await MODULES[name]()).run(invocation);
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await main(argv);
} catch (error) {
  const { code, data } = error as { code?: unknown; data?: unknown };
  if (wantsJson) printJson({ error: { message: reasonOf(error), ...(typeof code === "number" && { code, data }) } });
  console.error(`${paint("red", "tripod:", process.stderr)} ${escapeControls(reasonOf(error))}`);
  process.exitCode = error instanceof Failure ? error.exitCode : EXIT.failed;
} finally {
  stopAsking();
}
