/** JSON Schema's patterns are Unicode ones. People also write what only the older syntax takes, such as `\-`. */
export function regExpOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    try {
      return new RegExp(unicodePattern(pattern), "u");
    } catch {
      return new RegExp(pattern);
    }
  }
}

/** The same pattern without the needless escapes that the Unicode syntax refuses. */
export function unicodePattern(pattern: string): string {
  return pattern.replace(/\\(.)/gsu, (escaped, character: string) =>
    /[a-zA-Z\d^$\\.*+?()[\]{}|/]/.test(character) ? escaped : codeOf(character),
  );
}

/** A pattern that matches one name. */
export function patternFor(name: string): string {
  return `^${Array.from(name, codeOf).join("")}$`;
}

function codeOf(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

export function isUnicodePattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
