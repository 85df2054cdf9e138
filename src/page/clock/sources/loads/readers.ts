import { around, aroundSetter } from "../../../platform/patch.ts";
import type { Loads } from "../../loads.ts";
import { shortUrl } from "./promises.ts";

const READ_ENDINGS = ["readystatechange", "load", "error", "abort", "timeout", "loadend"];
const IMAGE_SOURCES = ["src", "srcset"];
const FILE_READS = ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"];

/** Loads that end in an event. It is kept from the game's listeners, and sent again in its turn. */
export function gateEvents(loads: Loads): void {
  gateImages(loads);
  gateReads(loads);
  gateWorkers(loads);
}

function gateImages(loads: Loads): void {
  /** For each image that is loading, how to forget that load. */
  const loading = new WeakMap<HTMLImageElement, () => void>();
  function watch(image: HTMLImageElement): void {
    loading.get(image)?.();
    if (!(image.getAttribute("src") || image.srcset) || image.loading === "lazy") return;
    const end = loads.begin(`the image ${shortUrl(image.src || image.srcset)}`);
    const listening = new AbortController();
    const finish = (event?: Event): void => {
      listening.abort();
      loading.delete(image);
      // One that has moved to another document is html2canvas's, which may be holding the game.
      const kept = image.ownerDocument === document ? event : undefined;
      kept?.stopImmediatePropagation();
      end(() => kept && image.dispatchEvent(new Event(kept.type)));
    };
    loading.set(image, finish);
    for (const type of ["load", "error"])
      image.addEventListener(type, finish, { capture: true, signal: listening.signal });
  }

  const { prototype } = HTMLImageElement;
  for (const name of IMAGE_SOURCES) {
    aroundSetter<HTMLImageElement>(prototype, name, (set, image) => {
      set();
      watch(image);
    });
  }
  for (const name of ["setAttribute", "removeAttribute"]) {
    around<HTMLImageElement>(prototype, name, (call, image, [attribute]) => {
      call();
      if (IMAGE_SOURCES.includes(String(attribute))) watch(image);
    });
  }
}

function gateReads(loads: Loads): void {
  type Reader = XMLHttpRequest | FileReader;
  const reads = new WeakMap<Reader, { kept: Event[]; end: (tell: () => void) => void }>();
  function watch(reader: Reader, label: string): void {
    reads.set(reader, { kept: [], end: loads.begin(label) });
  }
  function finish(reader: Reader): void {
    const read = reads.get(reader);
    reads.delete(reader);
    read?.end(() => {
      for (const event of read.kept) reader.dispatchEvent(event);
    });
  }
  function keep(this: Reader, event: Event): void {
    const read = reads.get(this);
    if (!read || !event.isTrusted || this.readyState !== this.DONE) return;
    event.stopImmediatePropagation();
    const { type } = event;
    read.kept.push(
      event instanceof ProgressEvent ? new ProgressEvent(type, event) : new Event(type),
    );
    if (type === "loadend") finish(this);
  }

  // Outside the DOM, listeners run in the order in which they were added, capturing or not.
  for (const name of ["XMLHttpRequest", "FileReader"] as const) {
    const construct = (
      target: new () => Reader,
      parameters: [],
      subclass: new () => Reader,
    ): Reader => {
      const reader = Reflect.construct(target, parameters, subclass);
      for (const type of READ_ENDINGS) reader.addEventListener(type, keep);
      return reader;
    };
    Reflect.set(globalThis, name, new Proxy<new () => Reader>(globalThis[name], { construct }));
  }

  const urls = new WeakMap<XMLHttpRequest, string | undefined>();
  around<XMLHttpRequest>(XMLHttpRequest.prototype, "open", (call, request, [, url, async]) => {
    finish(request);
    urls.set(request, async === false ? undefined : shortUrl(url));
    return call();
  });
  around<XMLHttpRequest>(XMLHttpRequest.prototype, "send", (call, request) => {
    call();
    if (urls.get(request) !== undefined) watch(request, `XMLHttpRequest ${urls.get(request)}`);
  });
  for (const { prototype } of [XMLHttpRequest, FileReader]) {
    // An abort's events come inside the call, where the game expects them.
    around<Reader>(prototype, "abort", (call, reader) => {
      finish(reader);
      return call();
    });
  }
  for (const name of FILE_READS) {
    around<FileReader>(FileReader.prototype, name, (call, reader) => {
      call();
      watch(reader, "a FileReader");
    });
  }
}

/** A worker owes one answer for each message. One made from a blob may also speak unasked, once. */
function gateWorkers(loads: Loads): void {
  globalThis.Worker = new Proxy(Worker, {
    construct(target, parameters: [string | URL], subclass): Worker {
      const worker: Worker = Reflect.construct(target, parameters, subclass);
      const label = `an answer from the worker ${shortUrl(parameters[0])}`;
      let unasked = String(parameters[0]).startsWith("blob:");
      const owed = unasked ? [loads.begin(label)] : [];
      const forgive = (): void => {
        for (const end of owed.splice(0)) end(() => {});
      };
      around(worker, "postMessage", (call) => {
        call();
        if (!unasked) owed.push(loads.begin(label));
        unasked = false;
      });
      around(worker, "terminate", (call) => {
        call();
        forgive();
      });
      worker.addEventListener("error", forgive);
      worker.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        unasked = false;
        event.stopImmediatePropagation();
        const copy = new MessageEvent("message", { data: event.data, ports: [...event.ports] });
        // What comes after the answer must not overtake it.
        (owed.shift() ?? loads.begin(label))(() => worker.dispatchEvent(copy));
      });
      return worker;
    },
  });
}
