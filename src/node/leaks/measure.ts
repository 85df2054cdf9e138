import type { Census } from "../../protocol/census.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Reading, Sample } from "./growth.ts";
import { heapGroups, PLAIN } from "./heap-groups.ts";
import { type Session, takeSnapshot } from "./inspector.ts";
import { NOTE_LENGTHS, notedLengths } from "./lengths.ts";

/** Engines keep a little plain data for each object that ever was, so less than this a round passes. */
const LEAST = { bytes: 1024, items: 16, totalBytes: 16 * 1024 };

/** The handles in this group are released after each measurement, or they would be leaks. */
const objectGroup = "sameframe-leaks";

export type IsIgnored = (what: string, reading?: Reading) => boolean;

/** A page's script context, or a worker. */
export class Realm {
  readonly #session: Session;
  readonly #isIgnored: IsIgnored;
  readonly #contextId: number | undefined;

  constructor(session: Session, isIgnored: IsIgnored, contextId?: number) {
    this.#isIgnored = isIgnored;
    this.#session = session;
    this.#contextId = contextId;
  }

  /** Adds what the game's page holds to `sample`. */
  async measurePage(sample: Sample): Promise<Census> {
    await this.#handle("sameframe.census.release()");
    const objects = await this.#liveObjects();
    const objectId = await this.#handle("sameframe.census.take");
    const { result, exceptionDetails } = await this.#session.send("Runtime.callFunctionOn", {
      objectId,
      functionDeclaration: "function (objects, listenersOf) { return this(objects, listenersOf) }",
      arguments: [{ objectId: objects }, { objectId: await this.#handle("getEventListeners") }],
      returnByValue: true,
    });
    if (exceptionDetails)
      throw new CommandError(
        "unsupported",
        `The page's objects could not be counted: ${result.description}`,
      );
    const census: Census = result.value;
    for (const [what, value] of Object.entries(census.counts))
      if (!this.#isIgnored(what)) sample.set(what, { value });

    const { internalProperties } = await this.#session.send("Runtime.getProperties", { objectId });
    const location = internalProperties?.find(({ name }) => name === "[[FunctionLocation]]");
    await this.#measureHeap(
      sample,
      objects,
      "on the heap",
      Number(location?.value?.value.scriptId),
    );
    return census;
  }

  /** Several workers add up. */
  async measureWorker(sample: Sample): Promise<void> {
    await this.#measureHeap(sample, await this.#liveObjects(), "in workers");
  }

  async #measureHeap(
    sample: Sample,
    objectId: string,
    where: string,
    harnessScript?: number,
  ): Promise<void> {
    const noting = { objectId, objectGroup, functionDeclaration: NOTE_LENGTHS };
    await this.#session.send("Runtime.callFunctionOn", noting);
    const graph = await takeSnapshot(this.#session);
    await this.#session.send("Runtime.releaseObjectGroup", { objectGroup });

    const add = (what: string, reading: Reading): void => {
      const value = reading.value + (sample.get(what)?.value ?? 0);
      if (!this.#isIgnored(what, reading)) sample.set(what, { ...reading, value, onHeap: true });
    };
    for (const group of heapGroups(graph, notedLengths(graph), harnessScript)) {
      const { kind, holder, count, bytes, items, path } = group;
      const which = `${kind} ${where}${holder && `, held by ${holder}`}`;
      const [what, reading]: [string, Reading] = PLAIN.test(kind)
        ? [`bytes of ${which}`, { value: bytes, least: LEAST.bytes, path }]
        : [`instances of ${which}`, { value: count, path }];
      if (this.#isIgnored(what, reading)) continue;
      add(what, reading);
      if (items > 0) add(`items in ${which}`, { value: items, least: LEAST.items, path });
      // This catches growth that is spread over many holders.
      add(`bytes in all ${where}`, { value: bytes, least: LEAST.totalBytes });
    }
  }

  /** The handle of an array of all that is left after a collection. */
  async #liveObjects(): Promise<string> {
    // With a debugger attached, the console keeps every object that was logged.
    await this.#session.send("Runtime.discardConsoleEntries");
    const query = { prototypeObjectId: await this.#handle("({}).__proto__"), objectGroup };
    return `${(await this.#session.send("Runtime.queryObjects", query)).objects.objectId}`;
  }

  async #handle(expression: string): Promise<string> {
    const asked = {
      expression,
      contextId: this.#contextId,
      objectGroup,
      includeCommandLineAPI: true,
    };
    return `${(await this.#session.send("Runtime.evaluate", asked)).result.objectId}`;
  }
}
