// A handler gets its variables decoded, and hands them to a file system or to another server. Many URIs so lead to one
// resource, and a restriction on one of them must hold for all.

/** `URL` rewrites the host, the port and the white space of these schemes. */
const SPECIAL_SCHEME = /^(file|https?|wss?|ftp):/i;
/** An escaped "%" stays, so that text which is decoded twice means the same as text which is decoded once. */
const ESCAPES = /(?:%(?!25)[\da-f]{2})+/gi;

/** The URI itself, and then its other forms: decoded, without "." or empty segments, and as `URL` writes it. */
export function spellingsOf(uri: string): string[] {
  const written = SPECIAL_SCHEME.test(uri) && URL.canParse(uri) ? [uri, new URL(uri).href] : [uri];
  const all = new Set([uri]);
  for (const each of written)
    for (const text of new Set([decoded(each, decodeURI), decoded(each)]))
      for (const spelling of [text, ...withPlainPaths(text)]) all.add(spelling);
  return [...all];
}

/** The text in one letter case and one Unicode form, since hosts and many file systems ignore those. */
export function folded(text: string): string {
  return text.normalize().toLowerCase();
}

export function decoded(text: string, decode = decodeURIComponent): string {
  if (!text.includes("%")) return text;
  return text.replace(ESCAPES, (escapes) => {
    try {
      return decode(escapes);
    } catch {
      return escapes;
    }
  });
}

/** The URI without its parameters, query and fragment, and without a final slash too. Handlers often ignore those. */
export function shortFormsOf(uri: string): string[] {
  const path = uri.replace(/[;?#].*/s, "");
  return [...new Set([path, withoutFinalSlash(path)])].filter((form) => form !== uri);
}

/** The one form under which a fixed URI is looked up, whichever way it is spelled. */
export function canonicalUri(uri: string): string {
  const text = decoded(uri);
  return withoutFinalSlash(folded(withPlainPaths(text)[0] ?? text));
}

function withoutFinalSlash(uri: string): string {
  return uri.endsWith("/") ? uri.slice(0, -1) : uri;
}

/** Gives nothing if the path is plain. A third slash after the scheme may be an empty host or a stray one, so gives both. */
function withPlainPaths(uri: string): string[] {
  const [start = "", scheme = "", slashes = ""] = /^([^:/\\]*:)?([/\\]*)/.exec(uri) ?? [];
  const rest = uri.slice(start.length);
  if (slashes.length < 3 && !/\\|\/\/|(^|\/)\.\.?(\/|$)/.test(rest) && !slashes.includes("\\")) return [];
  const segments: string[] = [];
  for (const segment of rest.split(/[/\\]/)) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  if (/[/\\]\.?$/.test(rest)) segments.push("");
  const counts = slashes.length < 3 ? [slashes.length] : /^file:$/i.test(scheme) ? [3] : [3, 2];
  return counts.map((count) => scheme + "/".repeat(count) + segments.join("/"));
}
