// UTF-8 has no form for a lone surrogate, so two different keys would become one. U+FFFF, a noncharacter, escapes them.
const UNSAFE = /[\p{Surrogate}\uffff]/gu;
const ESCAPED = /\uffff([\da-f]{4})/g;

export function encode(text: string): string {
  return text.replace(UNSAFE, (unit) => `\uffff${unit.charCodeAt(0).toString(16)}`);
}

export function decode(text: string): string {
  return text.replace(ESCAPED, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
