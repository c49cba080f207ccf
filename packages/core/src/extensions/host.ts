import type { Channels } from "../backplane/channels.ts";
import { Table } from "../backplane/table.ts";
import type { Changes, Connector } from "../changes/changes.ts";
import type { Limits } from "../dispatch/limits.ts";
import type { Reporter } from "../dispatch/reporter.ts";
import type { Registry } from "../registry/registry.ts";
import type { ExtensionHost, SharedChannel } from "./extension.ts";
import { Lease } from "./lease.ts";
import type { SavedRequests } from "./saved-request.ts";
import type { Vault } from "./vault.ts";

export interface HostParts {
  readonly channels: Channels;
  readonly changes: Changes;
  readonly limits: Limits;
  readonly hasTenants: boolean;
  readonly hasBackplane: boolean;
  readonly lifecycle: Connector;
  readonly reporter: Reporter;
  readonly registry: Pick<Registry, "declareAccess">;
  readonly savedRequests: SavedRequests;
  readonly vault: Vault;
}

/** Creates the host of an extension or a feature. `namespace` goes in front of the names of its tables and channels. */
export function hostOf(parts: HostParts, namespace: readonly string[]): ExtensionHost {
  const { channels, changes, limits, lifecycle, reporter, registry, savedRequests, vault } = parts;
  const { backplane } = channels;
  const channelOf = <T>(name: string): SharedChannel<T> => ({
    name,
    publish: (message) => changes.publish(name, message),
    send: (message) => channels.send(name, message),
    request: (message, options) => channels.request(name, message, options),
    async listen(listener) {
      const stop = (): void => channels.unlisten(name, listener);
      await channels.listen(name, listener).catch((error: unknown) => {
        stop();
        throw error;
      });
      return stop;
    },
  });
  return {
    limits,
    hasTenants: parts.hasTenants,
    hasBackplane: parts.hasBackplane,
    get replicaId() {
      return channels.replicaId;
    },
    get isServerless() {
      return !backplane.hosting.runsBetweenRequests;
    },
    get connectedForMs() {
      return backplane.connectedForMs;
    },
    resourceUpdated: changes.resourceUpdated,
    listChanged: changes.listChanged,
    table: (name, options) => new Table(backplane, [...namespace, name], options),
    lease: (name, options) => new Lease(channels, [...namespace, name], options),
    channel: (...nameParts) => channelOf(backplane.name(...namespace, ...nameParts)),
    refuseWhileRecovering: () => backplane.refuseWhileRecovering(),
    requireState(what) {
      if (!backplane.hosting.keepsState) throw new Error(backplane.hosting.lackOfState(what));
    },
    inBackground: (work) => backplane.inBackground(work),
    explain(error) {
      const { code, message, data } = reporter.explain(error, {});
      return { code, message, data };
    },
    whileConnected: (work) => (lifecycle.isServing ? work() : lifecycle.whileConnected(work)),
    declareAccess: (label, access) => registry.declareAccess(label, access),
    restore: (saved) => savedRequests.restore(saved),
    seal: vault.seal,
    unseal: vault.unseal,
    warn: (kind, message) => backplane.log.warn(backplane.name(...namespace, kind), message),
  };
}
