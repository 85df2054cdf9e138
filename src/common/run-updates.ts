import {
  cutRecording,
  endOf,
  frameOf,
  type Load,
  type PackedEntry,
  type Recording,
  type StorageSnapshot,
  startOf,
} from "../protocol/recording.ts";
import type { Run, RunUpdate } from "../protocol/run.ts";

/** The page, its worker and Node each keep a copy of the run, so that one outlives any fault. */
export function applyUpdate(run: Run | undefined, update: RunUpdate): Run | undefined {
  if (update.type === "began") return update.run;
  if (!run) return undefined;
  const { recording } = run;
  const load = recording.loads.at(-1) as Load;
  switch (update.type) {
    case "played":
      for (const entry of update.entries) insert(load, entry);
      load.end = update.end;
      break;
    case "marked":
      for (const marked of [load, run.script?.loads[recording.loads.length - 1]])
        if (marked) insert(marked, { frame: update.frame, mark: update.name });
      break;
    case "evaluated": {
      // It has run before the rest of what the script has for its frame.
      const { frame, parameters } = update;
      const entries = run.script?.loads[recording.loads.length - 1]?.entries ?? [];
      const before = entries.findLastIndex(
        (other) => frameOf(other) < frame + Number("command" in other && other.command === "eval"),
      );
      entries.splice(before + 1, 0, { frame, command: "eval", parameters });
      break;
    }
    case "storage":
      Object.assign(storageOf(recording), { local: update.local, session: update.session });
      break;
    case "database":
      storageOf(recording).indexedDB[update.name] = update.snapshot;
      break;
    case "secret":
      run.secrets = [...run.secrets.filter((text) => !update.text.startsWith(text)), update.text];
      break;
    case "credential":
      run.credentials = [...new Set([...(run.credentials ?? []), update.text])];
      break;
    case "omitted":
      recording.omitted = [...new Set([...(recording.omitted ?? []), update.sentence])];
      break;
    case "branched":
      run.script = undefined;
  }
  return run;
}

function storageOf(recording: Recording): StorageSnapshot {
  return startOf(recording, recording.loads.length - 1).storage;
}

/** A mark or an error can come after its frame, when the next one has entries already. */
function insert({ entries }: Load, entry: PackedEntry): void {
  const before = entries.findLastIndex((other) => frameOf(other) <= frameOf(entry));
  entries.splice(before + 1, 0, entry);
}

/** The run as far as a frame that began and may never end. The page has not said all about it. */
export function untilHang(run: Run, frame: number): Run {
  const { load, frame: known } = endOf(run.recording);
  const recording = run.script ? cutRecording(run.script, frame, load) : run.recording;
  const end = Math.max(known, frame);
  const loads = recording.loads.map((old, index) => (index === load ? { ...old, end } : old));
  return { ...run, recording: { ...recording, loads } };
}
