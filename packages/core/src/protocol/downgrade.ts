import { isObject, type JsonObject } from "../util/json.ts";
import type { Feature, Revision } from "./revisions.ts";
import type { ContentBlock, SamplingContent, SamplingMessage } from "./types.ts";

/** Fields that tools, prompts, resources and content gained over time. */
const FIELDS: readonly (readonly [field: string, feature: Feature])[] = [
  ["title", "titles"],
  ["_meta", "itemMeta"],
  ["icons", "icons"],
];

export function without<T extends object>(value: T, ...fields: string[]): T {
  return Object.fromEntries(Object.entries(value).filter(([field]) => !fields.includes(field))) as T;
}

/** Leaves out of a listed item or a content block what the revision's schema lacks. */
export function downgradeItem<T extends object>(item: T, revision: Revision): T {
  if (revision.titles && revision.itemMeta && revision.icons && revision.lastModified) return item;
  const lacking = FIELDS.filter(([field, feature]) => !revision[feature] && field in item);
  const kept = lacking.length === 0 ? item : without(item, ...lacking.map(([field]) => field));
  const { annotations } = kept as JsonObject;
  if (revision.lastModified || !isObject(annotations)) return kept;
  return { ...kept, annotations: without(annotations, "lastModified") };
}

/** A client that is too old for a kind of content gets a text form of it. */
export function downgradeContent(block: ContentBlock, revision: Revision): ContentBlock {
  const asText = (text: string): ContentBlock =>
    downgradeItem({ type: "text", text, annotations: block.annotations }, revision);
  if (block.type === "audio" && !revision.audio)
    return asText(`[Audio (${block.mimeType}), which this client cannot receive]`);
  if (block.type === "resource_link" && !revision.resourceLinks) {
    return asText(`Resource ${block.name}: ${block.uri}${block.description ? ` (${block.description})` : ""}`);
  }
  if (block.type !== "resource") return downgradeItem(block, revision);
  return downgradeItem({ ...block, resource: downgradeItem(block.resource, revision) }, revision);
}

/** Older revisions hold one block in a message. */
export function downgradeSamplingMessages(messages: SamplingMessage[], revision: Revision): SamplingMessage[] {
  if (revision.richSampling) return messages;
  return messages.flatMap(({ role, content }) =>
    [content]
      .flat()
      .map((block) => ({ role, content: downgradeContent(block as ContentBlock, revision) as SamplingContent })),
  );
}
