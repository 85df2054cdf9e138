import type { Site } from "./site.ts";

/** Blocks a page's main thread as an endless loop does, but only until the test releases it. */
export function stallOn(site: Site) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const begun = new Promise<void>((resolve) => {
    site.route("/stall", (_, response) => {
      resolve();
      void released.then(() => response.end());
    });
  });
  return {
    /** A statement for the page's script. */
    code: `{ const request = new XMLHttpRequest(); request.open("GET", "/stall", false); request.send(); }`,
    begun,
    release,
  };
}
