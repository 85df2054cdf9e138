import { around, aroundConstructor } from "../../../platform/patch.ts";
import type { LoadName } from "../../load-name.ts";
import type { SourceHost } from "../../source.ts";

const ENDINGS = ["readystatechange", "load", "error", "abort", "timeout", "loadend"];
const FILE_READS = ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"];

type Reader = XMLHttpRequest | FileReader;

/** The events that end an `XMLHttpRequest` or a `FileReader` are kept, and sent again in their turn. */
export function readerLoads({ loads }: SourceHost): void {
  const reads = new WeakMap<Reader, { kept: Event[]; end: (deliver: () => void) => void }>();
  function watch(reader: Reader, name: LoadName): void {
    reads.set(reader, { kept: [], end: loads.begin(name) });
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
  /** A download of no known length may be a stream that never ends. */
  function noteProgress(event: Event): void {
    if ((event as ProgressEvent).lengthComputable) loads.progressed();
  }

  // Outside the DOM, listeners run in the order in which they were added, so ours must be the first.
  for (const name of ["XMLHttpRequest", "FileReader"]) {
    aroundConstructor<Reader>(name, (construct) => {
      const reader = construct();
      for (const type of ENDINGS) reader.addEventListener(type, keep);
      reader.addEventListener("progress", noteProgress);
      return reader;
    });
  }

  /** A synchronous request has no entry, since it is over before `send` returns. */
  const urls = new WeakMap<XMLHttpRequest, unknown>();
  around<XMLHttpRequest>(XMLHttpRequest.prototype, "open", (call, request, [, url, ...rest]) => {
    finish(request);
    // Any falsy third argument makes it synchronous, even `undefined`.
    if (rest.length > 0 && !rest[0]) urls.delete(request);
    else urls.set(request, url);
    return call();
  });
  around<XMLHttpRequest>(XMLHttpRequest.prototype, "send", (call, request) => {
    call();
    if (urls.has(request)) watch(request, ["XMLHttpRequest", urls.get(request)]);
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
