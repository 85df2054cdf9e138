import { z } from "zod";
import { LIMITS } from "../protocol/limits.ts";
import { lazily } from "../util/lazily.ts";

/** A record schema would drop a key named `__proto__`, which a game may store. */
const texts = (): z.ZodType =>
  z
    .unknown()
    .refine(
      (value) => isRecord(value) && Object.values(value).every((item) => typeof item === "string"),
      "Expected an object of texts",
    );

const frame = (): z.ZodNumber => z.number().int().min(0).max(LIMITS.input.frames);

const address = (): z.ZodType =>
  z
    .string()
    .refine(
      (text) => /^(https?|file):$/.test(`${URL.parse(text)?.protocol}`),
      "Expected an http, https or file address",
    );

/** All but the entries, which are checked one by one. */
export const recordingSchema = lazily(() => {
  const keyPath = z.union([z.string(), z.array(z.string())]);
  const index = { name: z.string(), keyPath, unique: z.boolean(), multiEntry: z.boolean() };
  const store = z.strictObject({
    name: z.string(),
    keyPath: keyPath.nullable(),
    autoIncrement: z.boolean(),
    indexes: z.array(z.strictObject(index)),
    records: z.string().refine(
      holds((text) => Array.isArray(JSON.parse(text))),
      "Expected a list",
    ),
  });
  const database = z.strictObject({ version: z.int().min(0), stores: z.array(store) });
  const storage = z.strictObject({
    local: texts(),
    session: texts(),
    indexedDB: z.record(z.string(), database),
  });
  const date = z.number().min(-8.64e15).max(8.64e15);
  const side = z.int().min(0).max(LIMITS.input.viewportSide);
  const viewport = z.strictObject({ width: side, height: side });
  const load = z.strictObject({
    url: address().optional(),
    date: date.optional(),
    storage: storage.optional(),
    viewport: viewport.optional(),
    byGame: z.literal(true).optional(),
    end: frame(),
    entries: z.array(z.unknown()),
  });
  return z.strictObject({
    version: z.number(),
    url: address(),
    folder: z.string().optional(),
    seed: z.int(),
    date,
    viewport,
    pixelRatio: z.number().min(0.1).max(LIMITS.recording.pixelRatio),
    locale: z.string().refine(holds(Intl.getCanonicalLocales), "Expected a locale, such as en-US"),
    timeZone: z.string().refine(
      holds((timeZone) => new Intl.DateTimeFormat("en", { timeZone })),
      "Expected a time zone, such as Europe/Paris",
    ),
    storage,
    hadCookies: z.literal(true).optional(),
    omitted: z.array(z.string()).optional(),
    loads: z.array(load).min(1),
  });
});

export const entrySchemas = lazily(() => {
  const entry = (fields: z.ZodRawShape): z.ZodType => z.strictObject({ frame: frame(), ...fields });
  const [text, count] = [z.string().optional(), z.int().min(0)];
  const socket = z.strictObject({
    id: count,
    type: z.string().min(1),
    text,
    base64: z.string().refine(holds(atob), "Expected base64").optional(),
    protocol: text,
    lastEventId: text,
    code: count.optional(),
    reason: text,
    final: z.literal(true).optional(),
  });
  const error = { frame: frame(), source: z.enum(["uncaught", "rejection"]), message: z.string() };
  return {
    input: entry({ input: z.looseObject({}) }),
    command: entry({ command: z.string().min(1), parameters: z.unknown().optional() }),
    socket: entry({ socket }),
    mark: entry({ mark: z.string().min(1).max(LIMITS.recording.markLength) }),
    checkpoint: entry({ checkpoint: z.strictObject({ random: count, scene: count }) }),
    error: entry({ error: z.strictObject(error) }),
  };
});

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A test that passes if `read` takes the text. */
function holds(read: (text: string) => unknown): (text: string) => boolean {
  return (text) => {
    try {
      return read(text) !== false;
    } catch {
      return false;
    }
  };
}
