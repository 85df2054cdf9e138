import { credentialInHeader } from "../../common/secrets.ts";
import { around } from "../platform/patch.ts";

/** What a game sends as a credential is one, whatever name it keeps it under. */
export function watchSentCredentials(found: (credential: string) => void): void {
  const seen = new Set<string>();
  const note = (name: unknown, value: unknown): void => {
    const credential = credentialInHeader(`${name}`, `${value}`);
    if (credential && seen.size < seen.add(credential).size) found(credential);
  };
  around(XMLHttpRequest.prototype, "setRequestHeader", (call, _, [name, value]) => {
    call();
    note(name, value);
  });
  around(globalThis, "fetch", (call, _, [request, options]) => {
    const headers = Object(options).headers ?? (request instanceof Request && request.headers);
    const isList = headers instanceof Headers || Array.isArray(headers);
    for (const pair of isList ? headers : Object.entries(Object(headers)))
      if (typeof pair?.[1] === "string") note(pair[0], pair[1]);
    return call();
  });
}
