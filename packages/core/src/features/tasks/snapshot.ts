/** Copies a value as JSON would, but shares its strings, which may be very long. `length` is near that of its JSON. */
export function snapshot<T>(value: T): { copy: T; length: number } {
  const texts: string[] = [];
  const outline = JSON.stringify(value, (_key, member: unknown) =>
    typeof member === "string" || member instanceof String ? `${texts.push(String(member)) - 1}` : member,
  );
  return {
    copy: JSON.parse(outline, (_key, member: unknown) => (typeof member === "string" ? texts[Number(member)] : member)),
    length: texts.reduce((sum, text) => sum + text.length, outline.length),
  };
}
