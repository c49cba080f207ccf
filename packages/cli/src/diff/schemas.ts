import { isObject, link, type Rule } from "@tripod-mcp/schema";
import { reasonOf } from "../failure.ts";
import { TooIntricate } from "./cases.ts";
import { type Difference, wasAndIs } from "./difference.ts";
import { type Gap, Inclusion } from "./inclusion.ts";
import { outlineChanges, type Side } from "./outline.ts";

/** Sorts the changes between two JSON Schemas that differ. An input may only widen, and an output may only narrow. */
export function diffSchemas(before: unknown, after: unknown, side: Side): Difference[] {
  const doubts = new Set<string>();
  /** What cannot be decided is worth a look, and must not hide what the other steps find. */
  const attempt = <T>(step: () => T): T | undefined => {
    try {
      return step();
    } catch (error) {
      doubts.add(
        error instanceof TooIntricate || error instanceof RangeError ? "it is too intricate" : reasonOf(error),
      );
      return undefined;
    }
  };
  const linked = (schema: unknown): Rule | undefined => {
    const copy = () => (isObject(schema) ? structuredClone(schema) : { allOf: [schema ?? true] });
    return attempt(() => link(copy(), false, true)) ?? attempt(() => link(copy(), true, true));
  };
  const [old, now] = [linked(before), linked(after)];
  const found: Difference[] = [];
  if (old && now) {
    const gapsOf = (narrow: Rule, wide: Rule): readonly Gap[] => new Inclusion().gapsOf([narrow], wide);
    const lost = attempt(() => gapsOf(old, now))?.map((gap) => described(gap, side, "narrowed")) ?? [];
    const gained = attempt(() => gapsOf(now, old))?.map((gap) => described(gap, side, "widened")) ?? [];
    found.push(...withoutEchoes([...(attempt(() => outlineChanges(old, now, side)) ?? []), ...lost, ...gained]));
  }
  for (const doubt of doubts)
    found.push({
      severity: "review",
      path: side,
      message: `the schema changed, and cannot be compared in full: ${doubt}`,
    });
  return found.length > 0 ? found : [{ severity: "safe", path: side, message: "the schema is written in another way" }];
}

function described(
  { path, subject, narrow, wide, isCertain }: Gap,
  side: Side,
  way: "narrowed" | "widened",
): Difference {
  const [before, after] = way === "narrowed" ? [narrow, wide] : [wide, narrow];
  const message = `${subject} ${before === after ? "changed" : wasAndIs(before, after)}`;
  if ((side === "input") === (way === "widened")) return { severity: "safe", path: side + path, message };
  if (isCertain) return { severity: "breaking", path: side + path, message };
  return { severity: "review", path: side + path, message: `${message}, which may break clients` };
}

/** A change is often seen from both directions, as a type that is replaced is. Only its graver side is kept. */
function withoutEchoes(all: readonly Difference[]): Difference[] {
  const broken = new Set(all.filter(({ severity }) => severity === "breaking").map(({ path }) => path));
  const whole = new Set(
    all.filter(({ message }) => message === "added" || message === "removed").map(({ path }) => path),
  );
  const lines = new Set(all.map(({ path, message }) => `${path} ${message}`));
  const isEcho = ({ severity, path, message }: Difference): boolean => {
    if (severity !== "safe") return severity === "review" && message === "removed" && broken.has(path);
    if (broken.has(path) || (whole.has(path) && message !== "added")) return true;
    return lines.has(`${path} ${message}, which may break clients`);
  };
  const explained = (each: Difference): Difference =>
    whole.has(each.path) && each.message === `it ${wasAndIs("refused", "allowed")}`
      ? { ...each, message: "added, though the old schema, which a client may have kept, forbids other properties" }
      : each;
  return all
    .filter((each) => !isEcho(each))
    .map(explained)
    .sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
}
