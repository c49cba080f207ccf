const DOCTYPE = /^\s*(<!--((?!-->).)*-->\s*)*<!doctype html/is;
/** Comments and the bodies of scripts are matched too, so that what they hold is not taken for a tag. */
const TAGS = /<!--.*?(?:-->|$)|<script\b([^>]*)>.*?(?:<\/script|$)|<(link|base)\b([^>]*)>/gis;

/**
 * Returns a function that gives the file's document as it is now. The file is read again only when it has changed.
 * While it is missing, as in a build or a deploy, the last document is given.
 */
export function documentIn(file: string | URL, label: string): () => string {
  let version = versionOf(file);
  let document = checkedDocument(readDocument(file, label), label);
  return () => {
    const current = versionOf(file);
    if (current !== undefined && current !== version) {
      document = checkedDocument(readDocument(file, label), label);
      version = current;
    }
    return document;
  };
}

function versionOf(file: string | URL): string | undefined {
  try {
    const { ino, size, mtimeMs, ctimeMs } = process.getBuiltinModule("node:fs").statSync(file);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}

function readDocument(file: string | URL, label: string): string {
  try {
    // `node:fs` is not imported, so that the package bundles for hosts that have no file system.
    return new TextDecoder("utf-8", { fatal: true }).decode(process.getBuiltinModule("node:fs").readFileSync(file));
  } catch (cause) {
    const advice = "Build it first, as UTF-8, or give html";
    throw new TypeError(`${label}: ${file} cannot be read (${(cause as Error).message}). ${advice}`, { cause });
  }
}

/** Refuses a document that a host would show as a blank frame. */
export function checkedDocument(html: unknown, label: string): string {
  if (typeof html !== "string" || !DOCTYPE.test(html))
    throw new TypeError(`${label}: a view is a whole HTML document. Start it with <!doctype html>`);
  for (const [, script, tag, attributes = ""] of html.matchAll(TAGS)) {
    if (tag?.toLowerCase() === "base") break;
    const loading = script ?? (/\srel=["']?stylesheet/i.test(attributes) ? attributes : "");
    const address = /\s(?:src|href)=["']?([^\s"']+)/i.exec(loading)?.[1];
    if (address !== undefined && !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) {
      const advice = "Build it into one file, or load that from an origin in csp.resourceDomains";
      throw new TypeError(`${label} loads ${address}, but a host is sent the document alone. ${advice}`);
    }
  }
  return html;
}
