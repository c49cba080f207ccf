const MAX_LENGTH = 64;

/** The hash is FNV-1a. It need not be secure, only the same on every start. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}

/** Shortens a name, and appends a hash of `identity` to keep it unique. */
export function withHash(name: string, identity: string): string {
  return `${name.slice(0, MAX_LENGTH - 8)}_${digest(identity)}`;
}

/** Makes a name that model APIs accept, or "" if nothing of the text can be kept. */
export function portableName(text: string): string {
  if (/^[\w-]{1,64}$/.test(text) && text !== "__proto__") return text;
  const words = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z0-9-]+/g);
  const name = words?.join("_") ?? "";
  return name.length > MAX_LENGTH ? withHash(name, text) : name;
}
