export { type Apps, apps } from "./apps.ts";
export { showsViews, VIEW_MIME_TYPE } from "./negotiation.ts";
export type { AppsOptions, Csp, DisplayMode, Link, Permission, View, ViewDefinition } from "./types.ts";
