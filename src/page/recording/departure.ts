import { CommandError } from "../../protocol/command-error.ts";
import { type DatabaseSnapshot, type Recording, startOf } from "../../protocol/recording.ts";
import type { ReplayPlan } from "../../protocol/run.ts";
import type { Handover } from "../platform/handover.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Carried } from "./carried.ts";

interface DepartureParts {
  handover: Handover;
  link: Pick<WorkerLink, "call" | "services" | "pageId">;
  clock: { hold(): () => void };
}

/** Decides what the next page load gets, and goes there when a replay needs one. */
export class Departure {
  /** True once this page is leaving for the sake of a replay. */
  isPlanned = false;
  /** What the page leaves if it goes for any other reason. */
  unplanned: () => Carried | undefined = () => undefined;
  readonly #parts: DepartureParts;
  #planned: (() => Carried) | undefined;

  constructor(parts: DepartureParts) {
    this.#parts = parts;
    parts.handover.send("run", () => (this.#planned ?? this.unplanned)());
  }

  /** Loads the page anew, with the storage and date with which a load of the script began. */
  restart(
    { script, from, ...replay }: ReplayPlan,
    own?: Pick<Carried, "secrets" | "credentials" | "cookies"> & { isOwn: boolean },
  ): void {
    const start = startOf(script, from);
    const { url, date, storage } = start;
    if (new URL(url).origin !== location.origin) {
      const message = `The recording is of ${url}, and this page is on ${location.origin}. To play it here, give this game's address as url.`;
      throw new CommandError("other_site", message);
    }
    const databases = databasesFrom(script, from);
    const sandbox = {
      id: this.#parts.link.pageId,
      isOwn: own?.isOwn ?? false,
      local: storage.local,
      session: storage.session,
      cookies: own?.cookies[from] ?? (script.hadCookies ? document.cookie : ""),
      recorded: Object.keys(databases),
      databases,
    };
    const carried: Carried = {
      recording: { ...script, loads: script.loads.slice(0, from) },
      secrets: own?.secrets ?? [],
      credentials: own?.credentials,
      cookies: own?.cookies.slice(0, from) ?? [],
      byGame: script.loads[from]?.byGame,
      script,
      replay: { ...replay, sandbox, date },
    };
    this.leave(start, () => carried);
  }

  leave({ url, viewport }: Pick<Recording, "url" | "viewport">, carry: () => Carried): void {
    const { handover, clock, link } = this.#parts;
    this.#planned = carry;
    if (!handover.write()) {
      this.#planned = undefined;
      const message =
        "A replay reloads the page, and keeps the recording in sessionStorage meanwhile. This page has none, or too little room in it. Try a shorter recording.";
      throw new CommandError("no_storage", message);
    }
    this.isPlanned = true;
    clock.hold();
    const fits = innerWidth === viewport.width && innerHeight === viewport.height;
    const go = (): void => handover.go(url);
    if (fits || window !== window.top || !link.services.includes("resize")) go();
    else link.call((bus) => bus.serve("resize", viewport)).then(go, go);
  }
}

/** A database is recorded when a load opens it. So each starts as the next such load found it. */
function databasesFrom(script: Recording, from: number): Record<string, DatabaseSnapshot> {
  const opened = script.loads.map((_, load) => startOf(script, load).storage.indexedDB);
  return Object.assign({}, ...opened.slice(0, from), ...opened.slice(from).reverse());
}
