import type { Access } from "../items/item.ts";
import type { ResourceItem } from "../items/resource.ts";
import { canonicalUri, decoded, folded, shortFormsOf, spellingsOf } from "../items/uri-spellings.ts";
import type { UriPattern, UriTemplate } from "../items/uri-template.ts";
import { isVisible, type Requester } from "./access.ts";
import type { Entry, Inherited } from "./entry.ts";
import type { UnavailableError } from "./outages.ts";
import type { ProvidedItems } from "./provided-items.ts";

/** A resource or a template that may claim a URI. One with no `entry` is only remembered, and cannot be served now. */
export interface Candidate extends Access {
  readonly pattern: UriPattern;
  readonly inherited: Inherited;
  readonly entry?: Entry<ResourceItem> | undefined;
  readonly provider?: ProvidedItems<ResourceItem> | undefined;
  readonly outage?: UnavailableError | undefined;
}

/**
 * How a URI fits a candidate: as it was written, in another spelling, in another letter case, or without its query.
 * The first two name the candidate's resource. The last two may lead to it, so they need its access and no more.
 */
type Fit = "exact" | "respelled" | "similar" | "shortened";

interface Fitting {
  readonly fit: Fit;
  /** This is the form of the URI that fits. */
  readonly spelling: string;
}

export interface Match extends Candidate, Fitting {
  readonly isVisible: boolean;
}

/** The entries that one URI fits, for one caller. It decides which of them serves the URI, and under whose access. */
export class Overlaps {
  /** These are all the forms of the URI that a candidate is compared with. */
  readonly forms: readonly string[];
  /** A fixed resource is looked up under these forms. */
  readonly canonicalForms: readonly string[];
  readonly #spellings: readonly string[];
  readonly #uri: string;
  readonly #requester: Requester;
  readonly #similar: readonly string[];
  readonly #shortened: readonly string[];
  readonly #matches: Match[] = [];
  /** Many tenants may have templates of one shape, and each shape is tried once. */
  readonly #fittings = new Map<string, Fitting | undefined>();
  #lookAlikes: { readonly server: Candidate; readonly modules: ReadonlySet<Access> } | undefined;

  constructor(uri: string, requester: Requester) {
    this.#uri = uri;
    this.#requester = requester;
    this.#spellings = spellingsOf(uri);
    this.#similar = this.#spellings.map(folded);
    const shortened = [...new Set(this.#spellings.flatMap(shortFormsOf))];
    this.#shortened = shortened.map(folded);
    this.forms = [...this.#spellings, ...shortened];
    this.canonicalForms = this.forms.map(canonicalUri);
  }

  /** This entry would serve the URI if none were restricted: it is the first that fits and that the caller sees. */
  get first(): Match | undefined {
    return this.#matches.find(({ fit, isVisible }) => fit === "exact" && isVisible);
  }

  /** The entries that the URI fits in any way, with those that are hidden. */
  get matches(): readonly Match[] {
    return this.#matches;
  }

  /** Adds a candidate if the URI fits it. Add them in the order of their precedence. */
  add(candidate: Candidate): void {
    const { template } = candidate.pattern;
    const fitting = template ? this.#fitTemplate(template) : this.#fitFixed(candidate.pattern);
    if (fitting === undefined) return;
    const { pattern, inherited, scopes, visible, entry, provider, outage } = candidate;
    const { fit, spelling } = fitting;
    const isShown = isVisible(candidate, this.#requester);
    this.#matches.push({
      pattern,
      inherited,
      scopes,
      visible,
      entry,
      provider,
      outage,
      fit,
      spelling,
      isVisible: isShown,
    });
  }

  /** Gives the first entry that the caller sees and that no other takes the URI from. */
  choose(): Match | undefined {
    if (this.first === undefined) return undefined;
    const servers = (["exact", "respelled"] as const).flatMap((fit) =>
      this.#matches.filter((match) => match.fit === fit && match.isVisible),
    );
    return servers.find((server) => !this.#matches.some((other) => this.#takesFrom(other, server)));
  }

  /** Gives the entries whose access a caller needs as well, to reach the URI through `server`. */
  guardsOf(server: Candidate): Match[] {
    return this.#matches.filter((other) => this.#guards(other, server));
  }

  #takesFrom(other: Match, server: Match): boolean {
    if (this.#guards(other, server)) {
      if (!other.isVisible) return true;
      if (other.fit === "similar" || other.fit === "shortened") return false;
      // Two templates can overlap though neither is narrower, as `{dir}/{name}` and `admin/{+path}` do.
      return covers(server, other) || (other.fit === "exact" && !restricts(server, other));
    }
    // An open entry stays open inside a restricted template. A provider cannot use this to take URIs from others.
    const isRival = other.isVisible && other.fit === "exact" && other.provider === server.provider;
    return isRival && restricts(server, other) && covers(server, other) && !covers(other, server);
  }

  #guards(other: Match, server: Candidate): boolean {
    if (covers(other, server) || !restricts(other, server)) return false;
    if (other.fit === "shortened" && !this.#ignoresEnding(server)) return false;
    return other.isVisible || !this.#isAnotherTenants(other, server);
  }

  /** A template that requires the query or the final slash has resources of its own there. */
  #ignoresEnding({ pattern }: Candidate): boolean {
    const forms = shortFormsOf(this.#uri);
    return forms.length === 0 || forms.some((form) => pattern.template?.fits(folded(decoded(form))));
  }

  /** A hidden module with a look-alike of the caller's own template is another tenant's, and says nothing of this one. */
  #isAnotherTenants(hidden: Match, server: Candidate): boolean {
    if (server.inherited.visible === undefined) return false;
    const module = hidden.inherited.hideable.find((access) => !isVisible(access, this.#requester));
    return module !== undefined && this.#modulesWithLookAlikeOf(server).has(module);
  }

  #modulesWithLookAlikeOf(server: Candidate): ReadonlySet<Access> {
    if (this.#lookAlikes?.server !== server) {
      const alike = this.#matches.filter((each) => covers(each, server) && covers(server, each));
      this.#lookAlikes = { server, modules: new Set(alike.flatMap(({ inherited }) => inherited.hideable)) };
    }
    return this.#lookAlikes.modules;
  }

  #fitFixed({ key, canonical }: UriPattern): Fitting | undefined {
    const index = this.canonicalForms.indexOf(canonical);
    if (index < 0) return undefined;
    if (this.#spellings.includes(key)) return this.#spelled(key);
    return { fit: index < this.#spellings.length ? "similar" : "shortened", spelling: key };
  }

  #fitTemplate(template: UriTemplate): Fitting | undefined {
    if (this.#fittings.has(template.shape)) return this.#fittings.get(template.shape);
    const loosely = (fit: Fit, forms: readonly string[]): Fitting | undefined => {
      const spelling = forms.find((form) => template.fits(form));
      return spelling === undefined ? undefined : { fit, spelling };
    };
    const spelling = this.#spellings.find((each) => template.match(each));
    const fitting =
      spelling === undefined
        ? (loosely("similar", this.#similar) ?? loosely("shortened", this.#shortened))
        : this.#spelled(spelling);
    this.#fittings.set(template.shape, fitting);
    return fitting;
  }

  #spelled(spelling: string): Fitting {
    return { fit: spelling === this.#uri ? "exact" : "respelled", spelling };
  }
}

/** Says whether every URI of `inner` fits `outer`. */
function covers({ pattern: outer }: Candidate, { pattern: inner }: Candidate): boolean {
  if (outer.template === undefined) return inner.template === undefined;
  // Both fit the URI at hand, and a fixed resource has no other.
  return inner.template === undefined || outer.template.covers(inner.template);
}

/** Says whether `one` has a scope, a `visible` or a wrapper that `other` lacks. */
function restricts(one: Candidate, other: Candidate): boolean {
  const exceeds = <T>(some: readonly T[] = [], others: readonly T[] = []): boolean =>
    some.some((each) => !others.includes(each));
  return (
    (one.visible !== undefined && one.visible !== other.visible) ||
    exceeds(one.scopes, other.scopes) ||
    exceeds(one.inherited.middleware, other.inherited.middleware) ||
    exceeds(one.inherited.arounds, other.inherited.arounds)
  );
}
