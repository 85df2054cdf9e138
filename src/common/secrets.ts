/**
 * Takes passwords and credentials out of a run. People attach recordings to bug reports.
 *
 * A credential is known by its form, such as a JWT's, by the name under which a URL, a storage or some
 * JSON holds it, or by the header in which the game sends it. It is then masked wherever it occurs. A
 * mask is as long as what it hides, so that a binary message still parses.
 */

import { keysOf } from "../protocol/input/keys.ts";
import type { PackedEntry, RecordedInput, Recording } from "../protocol/recording.ts";
import type { Run } from "../protocol/run.ts";
import { escapeRegExp } from "../util/text.ts";

const PASSWORD_NAME = /passw(or)?d|passphrase|^pwd$/i;
/** Games have tokens and secrets of their own, so under these names a value must look the part. */
const CREDENTIAL_NAME =
  /token|secret|credential|auth(?!or\b)|jwt|cookie|session|signature|ticket|(api|access|private)[-_]?key|^(key|code|sid|sig)$/i;
const CREDENTIAL_VALUE = /^(Bearer |Basic )?(?=.*\d|.{20})[\w.~+/=%:|-]{8,}$/;
const KNOWN_FORMS =
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=\bBearer )[\w.~+/=-]{8,}|(?<=:\/\/[^\s/:@"]{0,99}:)[^\s/@"]{1,200}(?=@)/g;
/** `"name": "value"`, however often it has been quoted, and `?name=value`. */
const NAMED_VALUES =
  /"([\w.:-]{1,80})\\{0,7}"\s{0,9}:\s{0,9}\\{0,7}"([^"\\]+)|[?&#]([\w.-]{1,80})=([^&#\s"\\]+)/g;
const SHORTEST_PASSWORD = 4;

/** The recording that users get. It is the script, if the run comes with one. */
export function withoutSecrets({
  recording,
  secrets,
  credentials = [],
  script = recording,
}: Run): Recording {
  const found = new Set([...secrets, ...credentials].flatMap(spellingsOf));
  const blanked = withBlankKeys(script);
  mapTexts(blanked, (text, name) => {
    for (const secret of secretsIn(text, name)) found.add(secret);
    return text;
  });
  const pattern = patternFor([...found]);
  let hasMasked = false;
  const masked = mapTexts(blanked, (text, name) => {
    const result = name === "url" ? maskUrl(text, pattern) : text.replace(pattern, mask);
    hasMasked ||= result !== text;
    return result;
  });
  const omitted = new Set(script.omitted);
  if (secrets.length > 0) omitted.add("What was typed into a password field.");
  if (hasMasked) omitted.add("Texts that look like credentials.");
  return omitted.size > 0 ? { ...masked, omitted: [...omitted] } : masked;
}

/** The credential in a request's header, without a scheme such as `Bearer`. */
export function credentialInHeader(name: string, value: string): string | undefined {
  const last = value.trim().split(" ").at(-1);
  return CREDENTIAL_NAME.test(name) && isSecret(name, last) ? last : undefined;
}

/** For the browser's storage, which may reach the disk. A password that is stored there is not news. */
export function withoutPasswords({ recording, secrets }: Run, stored: string): Run {
  if (secrets.length === 0) return { recording, secrets };
  const pattern = patternFor(secrets.flatMap(spellingsOf));
  const loads = withBlankKeys(recording).loads.map((load) => ({
    ...load,
    entries: mapTexts(load.entries, (text) => text.replace(pattern, mask)),
  }));
  const kept = secrets.map((secret) =>
    spellingsOf(secret).some((spelling) => stored.includes(spelling)) ? secret : "",
  );
  return { recording: { ...recording, loads }, secrets: kept };
}

function withBlankKeys(recording: Recording): Recording {
  const blank = (entry: PackedEntry): PackedEntry[] => {
    if (!("secret" in entry)) return [entry];
    const input = blankInput(entry.input);
    return input ? [{ frame: entry.frame, input }] : [];
  };
  const loads = recording.loads.map((load) => ({ ...load, entries: load.entries.flatMap(blank) }));
  return { ...recording, loads };
}

/** The field still fills, so that a form which wants a password can be sent. */
function blankInput(input: RecordedInput): RecordedInput | undefined {
  const key = input.keyboard ?? keysOf(input.key ?? "")[0];
  if (!key) return input;
  if (/^(Shift|CapsLock|AltGraph)$/.test(key.key)) return undefined;
  return [...key.key].length === 1
    ? { action: (input.keyboard ?? input).action, key: "KeyX" }
    : input;
}

function* secretsIn(text: string, name: string): Generator<string> {
  if (isSecret(name, text)) yield text;
  for (const [secret] of text.matchAll(KNOWN_FORMS)) yield secret;
  for (const [, field, quoted, parameter, value = quoted] of text.matchAll(NAMED_VALUES))
    if (isSecret(`${field ?? parameter}`, value)) yield value;
  if (name === "records") yield* secretsInRecords(JSON.parse(text));
}

/** In devalue's flat list, an object or a pair of key and value holds indexes into the list. */
function* secretsInRecords(values: unknown[]): Generator<string> {
  for (const holder of values) {
    if (typeof holder !== "object" || holder === null) continue;
    const fields = Array.isArray(holder)
      ? [[values[holder[0]], holder[1]]]
      : Object.entries(holder);
    for (const [name, index] of fields) {
      const value = values[index as number];
      if (typeof value === "string") yield* secretsIn(value, `_${name}`);
    }
  }
}

function isSecret(name: string, value: unknown): value is string {
  if (typeof value !== "string") return false;
  if (PASSWORD_NAME.test(name)) return !/^([[{]|true$|false$)/.test(value);
  return CREDENTIAL_NAME.test(name) && CREDENTIAL_VALUE.test(value);
}

function spellingsOf(secret: string): string[] {
  const quoted = JSON.stringify(secret).slice(1, -1);
  return [secret, quoted, encodeURIComponent(secret.replace(/\p{Surrogate}/gu, ""))];
}

/** A short one must stand alone, or "1234" would be taken out of a score. */
function patternFor(secrets: string[]): RegExp {
  const choices = secrets
    .filter((secret) => secret.length >= SHORTEST_PASSWORD && /[^x]/.test(secret))
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const literal = escapeRegExp(secret);
      return secret.length < 8 ? `(?<![a-zA-Z\\d])${literal}(?![a-zA-Z\\d])` : literal;
    });
  return new RegExp(choices.join("|") || "(?!)", "g");
}

function mask(secret: string): string {
  return "x".repeat(secret.length);
}

function maskUrl(text: string, pattern: RegExp): string {
  const url = URL.parse(text);
  if (!url) return text.replace(pattern, mask);
  url.username = url.password = "";
  const [, page = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url.href) ?? [];
  const masked = page.replace(KNOWN_FORMS, mask) + rest.replace(pattern, mask);
  return masked === new URL(text).href ? text : masked;
}

/** Fields of ours whose text is a name and no data. */
const NAMES = new Set([
  "command",
  "action",
  "type",
  "source",
  "locale",
  "timeZone",
  "omitted",
  "key",
  "code",
]);

/** A copy with each text changed. Bytes are given as text too. */
function mapTexts<Value>(
  value: Value,
  change: (text: string, name: string) => string,
  name = "",
): Value {
  if (typeof value === "string") return change(value, name) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    if (name === "entries" || typeof value[0] !== "number")
      return value.map((item) =>
        mapTexts(item, change, name === "entries" ? "entry" : name),
      ) as Value;
    return value;
  }
  const isOurs = /^(|entry|input|keyboard|socket|error)$/.test(name);
  const fields = Object.entries(value).map(([key, item]) => {
    if (isOurs && NAMES.has(key)) return [key, item];
    if (name === "socket" && key === "base64") return [key, btoa(change(atob(item), key))];
    return [key, mapTexts(item, change, key)];
  });
  return Object.fromEntries(fields);
}
