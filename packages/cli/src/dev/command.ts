import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { watch } from "chokidar";
import type { Invocation } from "../commands.ts";
import { EXIT, Failure } from "../failure.ts";
import { refuseExtra, runtimeNamed } from "../flags.ts";
import { folderWith } from "../installation.ts";
import { openViewHost } from "../views/open.ts";
import { watchWithVite } from "../views/vite.ts";
import { addressIn, commandFor, isWorkerReload, PROJECT_FILES, runtimeOf } from "./launch.ts";
import { reporter } from "./report.ts";
import { Starter } from "./starter.ts";

/** An editor's save is often several writes. */
const SETTLE_MS = 60;
/** An idle server shuts down gracefully within this time. A restart does not wait for open calls. */
const GRACE_MS = 200;
/** Wrangler has processes of its own to stop. */
const WRANGLER_GRACE_MS = 5000;
/** The files that cause a restart. Data files do not, or a server that writes one would restart for ever. */
const SOURCE = /\.[cm]?[jt]sx?$|^(package|tsconfig|deno)\.jsonc?$|^\.env$/;
/** A change to a view's file reloads the page that shows it, and the server goes on running. */
const VIEW = /\.html$/;

export async function run({ flags, words, rest }: Invocation): Promise<number> {
  refuseExtra(words.slice(1));
  const file = resolve(words[0] ?? "");
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Failure(
      words[0] ? `${words[0]} is not a file` : "Name the file that serves, as in: tripod dev src/main.ts",
    );
  const project = folderWith(PROJECT_FILES, dirname(file)) ?? dirname(file);
  const runtime = flags.runtime ? runtimeNamed(flags.runtime) : runtimeOf(file, project);
  const command = commandFor(runtime, file, flags.port);
  const env = { ...process.env, ...(flags.port && { PORT: flags.port }) };
  const starter = new Starter(command, rest, env, runtime === "node");
  const report = reporter(basename(project), flags.json === true);
  const isWorker = runtime === "workers";
  const viteRoot = flags.vite === undefined ? undefined : resolve(flags.vite);
  if (viteRoot && (file.startsWith(viteRoot + sep) || !statSync(viteRoot, { throwIfNoEntry: false })?.isDirectory()))
    throw new Failure(
      `--vite takes the view's own folder, with its index.html and without the server, and got "${flags.vite}"`,
    );
  const views = await openViewHost(project, flags);

  let finish: (outcome: number | Failure) => void;
  const finished = new Promise<number | Failure>((settle) => {
    finish = settle;
  });
  let child: ChildProcess | undefined;

  function start(): void {
    const started = starter.start();
    child = started;
    let address: string | undefined;
    for (const input of [started.stdout, started.stderr])
      createInterface({ input }).on("line", (line) => {
        const url = addressIn(stripVTControlCharacters(line));
        // The page sends the user's token to this address, so a later line of the log cannot change it.
        const isFirst = url !== undefined && address === undefined;
        address ??= url;
        if (address && (isFirst || (isWorker && isWorkerReload(line)))) views?.serverStarted(address);
        if (url) report({ event: "listening", url, views: views?.url });
        else (input === started.stdout && !flags.json ? console.log : console.error)(line);
      });
    started.on("error", ({ message }) =>
      finish(new Failure(`Cannot run ${command[0]}. Is it on the PATH? (${message})`)),
    );
    started.on("close", (code) => {
      if (child !== started || started.pid === undefined) return;
      if (isWorker) finish(code === 0 ? EXIT.ok : EXIT.failed);
      else report({ event: "exited", code });
      views?.setProblem("server", "The server has ended, and the terminal says why. The next save starts it again.");
    });
  }

  async function stop(): Promise<void> {
    const stopping = child;
    child = undefined;
    if (!stopping?.kill("SIGTERM")) return;
    const timer = setTimeout(() => stopping.kill("SIGKILL"), isWorker ? WRANGLER_GRACE_MS : GRACE_MS);
    await once(stopping, "exit");
    clearTimeout(timer);
    // A process that the server started may still hold these open.
    for (const stream of stopping.stdio) stream?.destroy();
  }

  let restarts = Promise.resolve();
  let settling: NodeJS.Timeout | undefined;
  function restartFor(_event: string, path: string): void {
    if (/\.jsonc?$/.test(path)) starter.discard();
    clearTimeout(settling);
    settling = setTimeout(() => {
      report({ event: "changed", path });
      restarts = restarts.then(stop).then(start);
    }, SETTLE_MS);
  }

  let viewSettling: NodeJS.Timeout | undefined;
  function reloadView(): void {
    clearTimeout(viewSettling);
    viewSettling = setTimeout(() => views?.viewChanged(), SETTLE_MS);
  }

  let hasFailedBuild = false;
  function onBuilt(error?: string): void {
    views?.setProblem("view", error);
    // A server that found no view to read has ended, and can start now.
    if (hasFailedBuild && !error && child?.exitCode) restartFor("change", `${viteRoot}`);
    hasFailedBuild = error !== undefined;
    if (!error && !isWorker) reloadView();
  }
  const vite = viteRoot
    ? await watchWithVite(viteRoot, onBuilt).catch((error) => {
        views?.close();
        throw error;
      })
    : undefined;

  // Wrangler reloads a Worker by itself.
  const watchers = isWorker ? [] : [watchSources(project)];
  if (flags.watch) watchers.push(watch(flags.watch, { ignoreInitial: true }).on("all", restartFor));
  function watchSources(folder: string): ReturnType<typeof watch> {
    return watch(folder, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        stats?.isFile()
          ? !SOURCE.test(basename(path)) && !(views && VIEW.test(path))
          : path === viteRoot || (path !== folder && /^(node_modules$|\.(?!env$))/.test(basename(path))),
    }).on("all", (event, path) => event.endsWith("Dir") || (VIEW.test(path) ? reloadView() : restartFor(event, path)));
  }
  await Promise.all(watchers.map((watcher) => once(watcher, "ready")));
  for (const watcher of watchers) watcher.on("error", (error) => console.error(`Cannot watch: ${error}`));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => finish(EXIT.ok));

  report({ event: "started", file, runtime });
  start();
  const outcome = await finished;
  await Promise.all([...watchers, vite, views].map((each) => each?.close()));
  clearTimeout(settling);
  await restarts.then(stop);
  starter.discard();
  if (outcome instanceof Failure) throw outcome;
  return outcome;
}
