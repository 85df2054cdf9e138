import {
  RECORDING_VERSION,
  type Recording,
  type StorageSnapshot,
  startOf,
} from "../../protocol/recording.ts";
import type { Run, RunUpdate } from "../../protocol/run.ts";
import type { Carried } from "./carried.ts";

/** The run as this page load begins: what was carried here, and a new load. */
export function beginLoad(carried: Carried | undefined, seed: number, date: number): Run {
  const viewport = { width: innerWidth, height: innerHeight };
  const start = { url: location.href, date, storage: readStorage(), viewport };
  const earlier = carried && (carried.replay || carried.recording.seed === seed) && carried;
  const { recording, secrets = [], credentials, script } = earlier || {};
  if (recording?.loads.length) {
    const load = { ...start, byGame: carried?.byGame, end: 0, entries: [] };
    return {
      recording: { ...recording, loads: [...compact(recording), load] },
      secrets,
      credentials,
      script,
    };
  }
  const { pixelRatio, locale, timeZone } = recording ?? readEnvironment();
  const first: Recording = {
    version: RECORDING_VERSION,
    seed,
    ...start,
    pixelRatio,
    locale,
    timeZone,
    ...(recording?.folder !== undefined && { folder: recording.folder }),
    ...(recording?.omitted && { omitted: recording.omitted }),
    ...(readCookies() !== "" && { hadCookies: true }),
    loads: [{ end: 0, entries: [] }],
  };
  return { recording: first, secrets, credentials, script };
}

/** A test's own init scripts run after ours, and may fill the storage before the game's first script. */
export function afterInitScripts(stored: (update: RunUpdate) => void): void {
  const before = JSON.stringify(readStorage());
  const observer = new MutationObserver(() => {
    observer.disconnect();
    const storage = readStorage();
    if (JSON.stringify(storage) !== before) stored({ type: "storage", ...storage });
  });
  observer.observe(document, { childList: true });
}

/** Its loads, without the last one's storage if that is as the one before found it. */
function compact(recording: Recording): Recording["loads"] {
  const { loads } = recording;
  const before = JSON.stringify(startOf(recording, loads.length - 2).storage);
  return loads.map((load) =>
    load === loads.at(-1) && JSON.stringify(load.storage) === before
      ? { ...load, storage: undefined }
      : load,
  );
}

export function readEnvironment(): Pick<Recording, "pixelRatio" | "locale" | "timeZone"> {
  return {
    pixelRatio: devicePixelRatio,
    locale: navigator.language,
    // The first formatter in a process takes many milliseconds to make.
    timeZone:
      Reflect.get(globalThis, "Temporal")?.Now.timeZoneId() ??
      new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** The editor keeps its own state under such names. */
const isGames = (key: string): boolean => !key.startsWith("sameframe.");

/** As the game sees it, which in a replay is the sandbox. A sandboxed iframe has none. */
export function readStorage(): StorageSnapshot {
  const read = (name: "localStorage" | "sessionStorage"): Record<string, string> => {
    try {
      const storage = globalThis[name];
      const keys = Array.from({ length: storage.length }, (_, index) => `${storage.key(index)}`);
      return Object.fromEntries(
        keys.filter(isGames).map((key) => [key, `${storage.getItem(key)}`]),
      );
    } catch {
      return {};
    }
  };
  return { local: read("localStorage"), session: read("sessionStorage"), indexedDB: {} };
}

export function readCookies(): string {
  try {
    return document.cookie;
  } catch {
    return "";
  }
}
