import type { ElicitRequest, ElicitResult } from "@modelcontextprotocol/client";
import { ask, escapeControls, oneLine, paint } from "../terminal.ts";
import { choicesOf, type Field } from "./values.ts";

type Question = ElicitRequest["params"];
type Value = NonNullable<ElicitResult["content"]>[string];

const YES = /^(y|yes|true)$/i;
const NO = /^(n|no|false)$/i;

/** Returns the function that puts questions to the terminal. A server may ask several at once, so they take turns. */
export function answerer(acceptsAll: boolean): (question: Question) => Promise<ElicitResult> {
  let last: Promise<unknown> = Promise.resolve();
  return (question) => {
    const answer = last.then(() => askQuestion(question, acceptsAll));
    last = answer;
    return answer;
  };
}

async function askQuestion(question: Question, acceptsAll: boolean): Promise<ElicitResult> {
  console.error(paint("bold", escapeControls(question.message), process.stderr));
  if (question.mode === "url") {
    console.error(oneLine(question.url));
    return { action: await confirm("Open it in a browser if you trust it. Done?") };
  }
  const { properties, required = [] } = question.requestedSchema;
  const fields = Object.entries(properties as Record<string, Field>);
  if (fields.length === 0) {
    const action = acceptsAll ? "accept" : await confirm("Accept?");
    return action === "accept" ? { action, content: {} } : { action };
  }
  const entries: [string, Value][] = [];
  for (const [name, field] of fields) {
    const answer = await fill(name, field, required.includes(name));
    if (!answer) return { action: "cancel" };
    if (answer.value !== undefined) entries.push([name, answer.value]);
  }
  return { action: "accept", content: Object.fromEntries(entries) };
}

async function confirm(prompt: string): Promise<ElicitResult["action"]> {
  const line = await ask(`${prompt} [y/N] `);
  if (line === undefined) return "cancel";
  return YES.test(line.trim()) ? "accept" : "decline";
}

/** Asks until the answer fits. Gives undefined at the end of input. */
async function fill(
  name: string,
  field: Field,
  isRequired: boolean,
): Promise<{ value: Value | undefined } | undefined> {
  const choices = choicesOf(field.items ?? field)?.join(", ");
  const kind =
    field.type === "boolean" ? "y or n" : field.type === "array" ? `any of ${choices}` : (choices ?? field.type);
  const blank = field.default === undefined ? !isRequired && "optional" : `default ${field.default}`;
  const prompt = oneLine(`${field.title ?? name} (${[field.description, kind, blank].filter(Boolean).join("; ")}):`);
  for (;;) {
    const line = await ask(`  ${prompt} `);
    if (line === undefined) return undefined;
    if (line.trim() === "" && blank) return { value: field.default as Value | undefined };
    const value = line.trim() === "" ? undefined : read(line.trim(), field);
    if (value !== undefined) return { value };
    console.error(oneLine(`Expected ${kind}`));
  }
}

function read(text: string, field: Field): Value | undefined {
  const choices = choicesOf(field.items ?? field);
  const isChoice = (each: string): boolean => choices?.includes(each) ?? true;
  switch (field.type) {
    case "boolean":
      return YES.test(text) || (NO.test(text) ? false : undefined);
    case "number":
    case "integer":
      return (field.type === "number" ? Number.isFinite : Number.isSafeInteger)(Number(text))
        ? Number(text)
        : undefined;
    case "array": {
      const picked = text.split(",").map((each) => each.trim());
      return picked.every(isChoice) ? picked : undefined;
    }
    default:
      return isChoice(text) ? text : undefined;
  }
}
