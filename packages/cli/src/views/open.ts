import { basename } from "node:path";
import { type Flags, VIEW_PAGE_NEEDS } from "../commands.ts";
import { Failure } from "../failure.ts";
import { headersFrom } from "../flags.ts";
import { manifestIn, OMITTED_LIBRARIES } from "../installation.ts";
import type { ViewHost } from "./host.ts";

function usesViews(project: string): boolean {
  try {
    const { dependencies, devDependencies } = manifestIn(project);
    return Object.keys({ ...dependencies, ...devDependencies }).some((name) => name.endsWith("/ext-apps"));
  } catch {
    // The project may have no package.json, and the runtime reports one that is broken.
    return false;
  }
}

/** Starts the page that shows views, if the flags ask for it or the project has views. */
export async function openViewHost(project: string, flags: Flags): Promise<ViewHost | undefined> {
  const isAsked = flags.view === true || flags.vite !== undefined;
  if (!isAsked && !usesViews(project)) return undefined;
  const advice = OMITTED_LIBRARIES?.adviceOn("The page of views", VIEW_PAGE_NEEDS, "npm install --save-dev");
  if (advice && isAsked) throw new Failure(advice);
  if (advice) return void console.error(advice);
  return (await import("./host.ts")).startViewHost(basename(project), headersFrom(flags));
}
