export { EventsErrorCode } from "./errors.ts";
export { events } from "./events.ts";
export type {
  DefinedEvent,
  DeliveryMode,
  EmitOptions,
  EmittedEvent,
  EventDefinition,
  Events,
  EventsOptions,
  SourcedDefinition,
  SourcedEvent,
  SourcePage,
  SourceRequest,
  WebhookOptions,
} from "./types.ts";
